pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET libzstd)
stretto_add_plugin(zstd zstd.cpp)
target_link_libraries(zstd PRIVATE PkgConfig::libzstd)
