#pragma once

#include <cstdint>
#include <stretto/table.hpp>

#include "reader/mtc/record.hpp"

namespace stretto::mtc {

Table melody_of(const Record& record, std::int64_t ticks_per_quarter);

}  // namespace stretto::mtc
