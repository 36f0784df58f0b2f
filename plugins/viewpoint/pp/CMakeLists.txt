stretto_add_plugin(pp pp.cpp)
target_link_libraries(pp PRIVATE viewpoint_series)
