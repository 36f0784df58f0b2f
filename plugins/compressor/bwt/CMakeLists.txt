stretto_add_plugin(bwt bwt.cpp huffman.cpp short_text.cpp transform.cpp)
target_link_libraries(bwt PRIVATE compressor_symbols hwy::hwy)
set_source_files_properties(short_text.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
