stretto_add_plugin(siatec-compress siatec_compress.cpp)
target_link_libraries(siatec-compress PRIVATE compressor_tec)
