stretto_add_plugin(ioi-ratio ioi_ratio.cpp)
target_link_libraries(ioi-ratio PRIVATE viewpoint_series)
