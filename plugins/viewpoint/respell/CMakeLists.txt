stretto_add_plugin(respell respell.cpp)
target_link_libraries(respell PRIVATE reader_spelling)
