// The bundled plugins, loaded as the host loads them, and small tables to give them.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plugin/catalog.hpp"
#include "plugin/clustering.hpp"
#include "plugin/compressor.hpp"
#include "plugin/input_buffer.hpp"
#include "plugin/metric.hpp"
#include "plugin/reader.hpp"
#include "plugin/viewpoint.hpp"

namespace stretto::test {

using Column = std::vector<std::int64_t>;
using Settings = std::vector<Setting>;

const host::Catalog& catalog();

// For example: host::Compressor lz77(setup(host::Kind::compressor, "lz77", {{"window", 16}}));
host::Setup setup(host::Kind kind, std::string_view name, const Settings& settings = {});

// For example: table_of({{"onset", {0, 1}}, {"pitch", {23, 24}}}). It adds `note`.
Table table_of(const std::vector<std::pair<std::string, Column>>& columns);

Column column(const Table& table, std::string_view name);

// After each of these viewpoints in turn.
Table viewed(Table table, const std::vector<std::string>& viewpoints);

host::InputBuffer input_of(const Table& table, InputKind kind,
                           std::vector<std::string> columns = {"onset", "pitch"});

// Throws if the reader rejects a piece.
std::vector<Table> read_pieces(std::string_view reader, const host::SourceFile& file,
                               const Settings& settings = {});

}  // namespace stretto::test
