stretto_add_plugin(lz78 lz78.cpp)
target_link_libraries(lz78 PRIVATE compressor_symbols)
