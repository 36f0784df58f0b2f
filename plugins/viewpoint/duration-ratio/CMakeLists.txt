stretto_add_plugin(duration-ratio duration_ratio.cpp)
target_link_libraries(duration-ratio PRIVATE viewpoint_series)
