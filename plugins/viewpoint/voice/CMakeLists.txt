stretto_add_plugin(voice voice.cpp)
