stretto_add_plugin(contour contour.cpp)
