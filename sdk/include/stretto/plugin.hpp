// What every plugin class has:
//
//   static stretto::Description describe();
//   explicit MyPlugin(const stretto::Context& context);   // optional
//
// The header of its kind says what else. One line then exports any number of classes:
//
//   STRETTO_EXPORT(stretto::compressor<MyPlugin>, stretto::viewpoint<MyOther>)
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "abi.h"
#include "error.hpp"
#include "parameter.hpp"

namespace stretto {

struct Description {
  std::string name;
  std::string version;  // change it whenever the output changes
  std::string summary;
  std::vector<Parameter> parameters = {};
};

// The host's services. A copy is valid for as long as the plugin's instance. One made by default
// has no host: it is silent and never cancels, which suits a unit test.
class Host {
 public:
  Host() = default;
  explicit Host(const stretto_host* host) : host_(host) {}

  void info(std::string_view message) const { log(STRETTO_LOG_INFO, message); }
  void warn(std::string_view message) const { log(STRETTO_LOG_WARNING, message); }

  // Call it at least ten times a second in long work.
  void stop_if_cancelled() const {
    if (host_ != nullptr && host_->cancelled(host_) != 0) throw Cancelled();
  }

 private:
  void log(std::int32_t level, std::string_view message) const {
    if (host_ != nullptr) host_->log(host_, level, to_abi(message));
  }

  const stretto_host* host_ = nullptr;
};

// The checked value of every parameter. It lasts only as long as the constructor that gets it.
struct Context {
  Host host;
  std::vector<Setting> settings;

  bool boolean(std::string_view name) const { return integer(name) != 0; }
  std::int64_t integer(std::string_view name) const { return value(name).integers.at(0); }
  double real(std::string_view name) const { return value(name).reals.at(0); }
  const std::string& string(std::string_view name) const { return value(name).strings.at(0); }

  // For lists: value("weights").reals
  const Value& value(std::string_view name) const {
    for (const Setting& setting : settings) {
      if (setting.name == name) return setting.value;
    }
    throw Error("the plugin reads a parameter that it does not declare: " + std::string(name));
  }
};

}  // namespace stretto

#define STRETTO_EXPORT(...)                                                 \
  extern "C" const stretto_library* stretto_entry(uint32_t, uint32_t) try { \
    static const stretto::detail::Library library(__VA_ARGS__);             \
    return &library.abi;                                                    \
  } catch (...) {                                                           \
    return nullptr;                                                         \
  }
