stretto_add_plugin(clm clm.cpp)
