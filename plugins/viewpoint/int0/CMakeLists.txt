stretto_add_plugin(int0 int0.cpp)
target_link_libraries(int0 PRIVATE viewpoint_series)
