#include "plugin/viewpoint.hpp"

namespace stretto::host {
namespace {

// Where a parameter asks for the column, or else where the plugin is named.
const Place& place_of_column(const Setup& setup, const std::string& column) {
  for (const auto& [name, value] : setup.settings()) {
    for (std::int64_t item = 0; item < std::ssize(value.strings); ++item) {
      if (value.strings[item].find(column) != std::string::npos) return setup.place(name, item);
    }
  }
  return setup.place();
}

PluginFailure missing_column(const Setup& setup, const std::string& column) {
  const std::string cause = "it needs the column '" + column + "', which is missing";
  const std::string message = setup.plugin().title + " failed" + InHand::describe() + ": " + cause;
  return {at(place_of_column(setup, column), message), cause, -1};
}

}  // namespace

Viewpoint::Viewpoint(Setup setup)
    : Instance(std::move(setup)),
      functions_(copy_sized<stretto_viewpoint>(plugin().abi.functions)) {
  if (functions_.columns == nullptr) return;
  if (const stretto_column_needs* needs = ask(functions_.columns)) {
    columns_ = {from_abi(needs->required), from_abi(needs->optional)};
  }
}

const Table& Viewpoint::apply(const Table& table) {
  for (const std::string& name : columns_.required) {
    if (!table.has(name)) throw missing_column(setup(), name);
  }
  const stretto_table_sink sink{
      sizeof(stretto_table_sink), this,
      [](const stretto_table_sink* given, const stretto_table* viewed) {
        auto& self = state_of<Viewpoint>(given);
        ++self.tables_received_;
        return self.receive([&] { self.result_.assign(copy_sized<stretto_table>(viewed)); });
      }};
  tables_received_ = 0;
  const stretto_table abi = view_(table);
  call(functions_.apply, &abi, &sink);
  if (tables_received_ != 1) blame("it must give exactly one table");
  return result_;
}

}  // namespace stretto::host
