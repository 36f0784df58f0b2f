stretto_add_plugin(by-voice by_voice.cpp)
