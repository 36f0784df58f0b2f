stretto_add_plugin(pitch-class pitch_class.cpp)
