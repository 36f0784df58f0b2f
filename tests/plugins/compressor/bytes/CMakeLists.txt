find_package(LibLZMA REQUIRED)
find_package(ZLIB REQUIRED)
find_package(BZip2 REQUIRED)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET libzstd)
stretto_add_tests(byte-compressors
  LINK LibLZMA::LibLZMA ZLIB::ZLIB BZip2::BZip2 PkgConfig::libzstd
  PLUGINS lzma zlib bz2 zstd)
