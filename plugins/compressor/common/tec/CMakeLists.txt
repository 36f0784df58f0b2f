stretto_add_common(compressor_tec
  bitset_search.cpp contest.cpp encoder.cpp list_search.cpp mtp_table.cpp notation.cpp
  point_set.cpp regions.cpp runs.cpp tec_compressor.cpp vector_numbers.cpp)
target_link_libraries(compressor_tec PRIVATE fmt::fmt hwy::hwy)
set_source_files_properties(bitset_search.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
