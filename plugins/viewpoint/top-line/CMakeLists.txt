stretto_add_plugin(top-line top_line.cpp)
