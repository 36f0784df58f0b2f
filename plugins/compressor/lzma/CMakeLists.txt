find_package(LibLZMA REQUIRED)
stretto_add_plugin(lzma lzma.cpp)
target_link_libraries(lzma PRIVATE LibLZMA::LibLZMA)
