#pragma once

#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace stretto::musicxml {

// A zip file in memory, which it borrows.
class Archive {
 public:
  explicit Archive(std::string_view content);

  // Throws if the member is missing, damaged or over the limit on unpacked size.
  void unpack(const std::string& name, std::string& content) const;

 private:
  std::unique_ptr<zip, void (*)(zip*)> zip_;
};

}  // namespace stretto::musicxml
