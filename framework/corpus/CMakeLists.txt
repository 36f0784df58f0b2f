find_package(TBB REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

stretto_add_stage(corpus)
target_link_libraries(stretto_corpus
  PUBLIC stretto_experiment
  PRIVATE TBB::tbb PkgConfig::xxhash PkgConfig::utf8proc ${CSV_LIBRARY})
