stretto_add_plugin(oip oip.cpp)
target_link_libraries(oip PRIVATE viewpoint_series)
