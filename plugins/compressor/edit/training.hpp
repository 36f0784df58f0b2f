// Learns the weights from melodies whose classes are known. The background model is fitted to
// compress them. The rest is fitted to rank them, which gives less weight than likelihood would to
// what unrelated melodies also share, such as a meter.
#pragma once

#include <span>
#include <stretto/input.hpp>
#include <stretto/plugin.hpp>

#include "compressor/edit/weights.hpp"

namespace stretto::edit {

// Throws Error unless some class has two melodies and there is another class.
Weights learn_weights(std::span<const Input> pieces, std::span<const std::uint64_t> classes,
                      Host host);

}  // namespace stretto::edit
