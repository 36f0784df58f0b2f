stretto_add_plugin(bytes bytes.cpp)
