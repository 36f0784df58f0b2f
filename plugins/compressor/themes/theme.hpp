#pragma once

#include <vector>

#include "score.hpp"

namespace stretto::themes {

enum class Texture {
  melody,  // successive notes of one line
  section  // every note in a span of time
};

// A restatement of a theme's prototype.
struct Entry {
  std::int64_t shift = 0;     // in time, from the prototype
  Index line = 0;             // in which a melody was found
  std::vector<Index> images;  // what each note of the prototype became, or `none`
};

struct Theme {
  Texture texture = Texture::melody;
  std::vector<Index> prototype;
  std::vector<Entry> entries;  // a section's all come after its prototype
  double saving = 0;           // in bits
};

// The notes of each statement, in order of time, with those that a varied one adds.
std::vector<std::vector<Index>> statements_of(const Score& score, const Theme& theme);

}  // namespace stretto::themes
