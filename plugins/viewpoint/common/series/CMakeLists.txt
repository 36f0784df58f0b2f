stretto_add_common(viewpoint_series series.cpp)
