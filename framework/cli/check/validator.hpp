// Checks a plugin library without ever loading it into this process.
#pragma once

#include <string>
#include <vector>

#include "cli/check/child.hpp"
#include "cli/check/trials.hpp"

namespace stretto::host::check {

struct CheckOptions {
  Seconds patience;
  std::vector<SampleFile> files;
};

// Prints each finding on stdout as it comes. True if there is no fault.
bool validate(const std::string& library, const CheckOptions& options);

}  // namespace stretto::host::check
