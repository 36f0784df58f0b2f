stretto_add_plugin(int int.cpp)
target_link_libraries(int PRIVATE viewpoint_series)
