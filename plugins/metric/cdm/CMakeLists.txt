stretto_add_plugin(cdm cdm.cpp)
