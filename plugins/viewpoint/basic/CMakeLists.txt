stretto_add_plugin(basic basic.cpp)
