#pragma once

#include "plugin/instance.hpp"

namespace stretto::host {

// A failure that the host found, rather than one that the plugin reported with a cause.
class BrokenContract : public PluginFailure {
 public:
  explicit BrokenContract(const PluginFailure& failure) : PluginFailure(failure) {}
};

}  // namespace stretto::host
