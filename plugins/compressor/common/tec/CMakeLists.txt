stretto_add_common(compressor_tec
  contest.cpp encoder.cpp list_search.cpp mtp_table.cpp notation.cpp point_set.cpp regions.cpp
  runs.cpp tec_compressor.cpp vector_numbers.cpp)
target_link_libraries(compressor_tec PRIVATE fmt::fmt)
