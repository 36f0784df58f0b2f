stretto_add_plugin(lz77 lz77.cpp)
