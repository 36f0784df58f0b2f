stretto_add_plugin(ncd ncd.cpp)
