stretto_add_plugin(midi midi.cpp piece.cpp smf.cpp timecode.cpp)
target_link_libraries(midi PRIVATE reader_score reader_spelling)
