stretto_add_plugin(ccd ccd.cpp)
