// Feeds bytes to the one reader that is linked in, and checks what it gives against the ABI.
#include <cstdio>
#include <cstdlib>
#include <stretto/plugin.hpp>
#include <stretto/table.hpp>

#include "reader/common/score/text.hpp"

namespace {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "The reader broke a promise: %s\n", promise);
  std::abort();
}

void check_text(stretto_text given) {
  const std::string_view text = stretto::from_abi(given);
  require(stretto::score::valid_utf8(text) == text, "text is UTF-8");
}

void check_message(stretto_text message) {
  require(message.size > 0, "a failure has a message");
  check_text(message);
}

stretto_status check_piece(const stretto_piece_sink* /*sink*/, const stretto_table* given) {
  // Copying it lets the sanitizer see every value.
  stretto::Table piece;
  piece.assign(*given);
  for (const stretto_column& column : std::span(given->columns, given->column_count)) {
    check_text(column.name);
  }
  for (const stretto_property& property : std::span(given->properties, given->property_count)) {
    check_text(property.value);
  }
  require(std::ranges::is_sorted(piece.bars, {}, &stretto::Bar::onset), "bars are in order");
  return STRETTO_OK;
}

const stretto_host host{
    sizeof(stretto_host), nullptr,
    [](const stretto_host*, const stretto_error* error) -> stretto_status {
      check_message(error->message);
      return STRETTO_FAILED;
    },
    [](const stretto_host*, std::int32_t, stretto_text message) { check_message(message); },
    [](const stretto_host*) -> std::int32_t { return 0; }};

const stretto_piece_sink sink{
    sizeof(stretto_piece_sink), nullptr, check_piece,
    [](const stretto_piece_sink*, stretto_text message) -> stretto_status {
      check_message(message);
      return STRETTO_OK;
    }};

// With the defaults, or with the last choice of each parameter that offers some.
void* make_instance(const stretto_plugin& plugin, bool last_choices) {
  std::vector<stretto_value> values;
  for (const stretto_parameter* parameter : std::span(plugin.parameters, plugin.parameter_count)) {
    stretto_value& value = values.emplace_back(parameter->default_value);
    const stretto_texts choices = parameter->choices;
    if (last_choices && choices.count > 0 && value.count == 1) {
      value.strings = &choices.items[choices.count - 1];
    }
  }
  void* instance = nullptr;
  require(plugin.create(&host, values.data(), &instance) == STRETTO_OK, "it takes its own choices");
  return instance;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const stretto_plugin& plugin =
      *stretto_entry(STRETTO_ABI_MAJOR, STRETTO_ABI_MINOR)->plugins[0];
  const auto& reader = *static_cast<const stretto_reader*>(plugin.functions);

  // The size picks the settings, so that seeds and findings are plain files of the format.
  void* instance = make_instance(plugin, size % 2 == 1);
  const stretto_file file{
      sizeof(stretto_file), stretto::to_abi("input"), {data, size}, size % 3 == 0 ? 8 : 960};
  reader.recognises(instance, &file);
  reader.read(instance, &file, &sink);
  plugin.destroy(instance);
  return 0;
}
