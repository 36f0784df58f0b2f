stretto_add_plugin(ioi ioi.cpp)
target_link_libraries(ioi PRIVATE viewpoint_series)
