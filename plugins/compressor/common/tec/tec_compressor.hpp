#pragma once

#include <optional>
#include <stretto/input.hpp>

#include "encoder.hpp"

namespace stretto::tec {

// All of a compressor plugin but its name.
class TecCompressor {
 public:
  static std::vector<Parameter> parameters();

  TecCompressor(const Context& context, Algorithm algorithm);

  CompressorTraits traits() const;
  std::size_t size(const Input& input);
  std::string encode(const Input& input);
  std::vector<std::int64_t> decode(std::string_view encoding, std::size_t columns) const;
  std::vector<Pattern> patterns(const Input& input, const Table& notes);

 private:
  void start(const Input& input);

  Host host_;
  Encoder encoder_;
  std::optional<Region> occurrence_region_;
};

}  // namespace stretto::tec
