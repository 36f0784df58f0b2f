#pragma once

#include <stretto/table.hpp>

#include "plugin/instance.hpp"

namespace stretto::host {

class Viewpoint : public Instance {
 public:
  explicit Viewpoint(Setup setup);

  // Empty if it wants every column.
  const ColumnNeeds& columns() const { return columns_; }

  // The result belongs to this instance, and lasts until the next call.
  const Table& apply(const Table& table);

 private:
  stretto_viewpoint functions_;
  ColumnNeeds columns_;
  TableView view_;
  Table result_;
  int tables_received_ = 0;
};

}  // namespace stretto::host
