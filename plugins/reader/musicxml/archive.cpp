#include "archive.hpp"

#include <zip.h>

#include "reader/common/score/limits.hpp"
#include "reader/common/score/text.hpp"

namespace stretto::musicxml {

Archive::Archive(std::string_view content) : zip_(nullptr, zip_discard) {
  zip_error_t error;
  zip_error_init(&error);
  const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> owner(&error, zip_error_fini);
  zip_source_t* source = zip_source_buffer_create(content.data(), content.size(), 0, &error);
  if (source != nullptr) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
  if (zip_) return;
  zip_source_free(source);
  throw Error(std::string("the zip file is cut short or damaged: ") + zip_error_strerror(&error));
}

void Archive::unpack(const std::string& name, std::string& content) const {
  const auto failure = [&](const char* cause) {
    return Error("cannot unpack " + score::in_quotes(name) + ": " + cause);
  };
  zip_stat_t member;
  if (zip_stat(zip_.get(), name.c_str(), 0, &member) != 0) throw failure(zip_strerror(zip_.get()));
  score::check_limit(member.size, score::max_unpacked_bytes, "bytes once unpacked");
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip_.get(), member.index, 0), zip_fclose);
  if (!file) throw failure(zip_strerror(zip_.get()));

  content.resize(member.size);
  const zip_int64_t size = zip_fread(file.get(), content.data(), content.size());
  // Only a read past the end makes libzip compare the checksum.
  char extra = 0;
  const zip_int64_t excess = size < 0 ? size : zip_fread(file.get(), &extra, 1);
  if (excess < 0) throw failure(zip_file_strerror(file.get()));
  if (excess > 0 || static_cast<std::size_t>(size) != content.size()) {
    throw failure("it is not the size that the zip file declares");
  }
}

}  // namespace stretto::musicxml
