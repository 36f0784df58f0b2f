#pragma once

#include <stretto/table.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "plugin/instance.hpp"

namespace stretto::host {

struct SourceFile {
  std::string_view name;
  std::string_view content;
  std::int64_t ticks_per_quarter = 960;
};

struct Reading {
  std::vector<Table> pieces;  // sorted by onset and pitch, with a `note` column
  std::vector<std::string> rejected;
};

class Reader : public Instance {
 public:
  explicit Reader(Setup setup);

  bool recognises(const SourceFile& file);
  Reading read(const SourceFile& file);

 private:
  stretto_reader functions_;
};

// The file endings that a reader plugin takes, without the first dot.
std::vector<std::string> extensions_of(const Plugin& reader);

}  // namespace stretto::host
