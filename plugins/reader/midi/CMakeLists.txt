stretto_add_plugin(midi midi.cpp smf.cpp)
target_link_libraries(midi PRIVATE reader_spelling)
