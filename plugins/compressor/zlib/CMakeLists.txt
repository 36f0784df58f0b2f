find_package(ZLIB REQUIRED)
stretto_add_plugin(zlib zlib.cpp)
target_link_libraries(zlib PRIVATE ZLIB::ZLIB compressor_recycler)
