// What a plugin throws. The wrapper turns any exception into a status and a message.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace stretto {

// A failure that the host can place: `throw Error("division by zero").in("set", 2).at_row(7);`
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  // Blames a parameter, or one item of a list, so that the user is shown its line.
  Error in(std::string name, std::int64_t list_item = -1) && {
    parameter = std::move(name);
    item = list_item;
    return std::move(*this);
  }

  // Blames a row of the input, so that the user is shown the note.
  Error at_row(std::size_t index) && {
    row = static_cast<std::int64_t>(index);
    return std::move(*this);
  }

  std::string parameter;
  std::int64_t item = -1;
  std::int64_t row = -1;
};

// The user asked to stop.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

}  // namespace stretto
