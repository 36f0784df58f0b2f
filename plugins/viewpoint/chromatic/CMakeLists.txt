stretto_add_plugin(chromatic chromatic.cpp)
