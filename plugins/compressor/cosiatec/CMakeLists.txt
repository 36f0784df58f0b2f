stretto_add_plugin(cosiatec cosiatec.cpp)
target_link_libraries(cosiatec PRIVATE compressor_tec)
