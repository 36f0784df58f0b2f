find_package(BZip2 REQUIRED)
stretto_add_plugin(bz2 bz2.cpp)
target_link_libraries(bz2 PRIVATE BZip2::BZip2 compressor_recycler)
