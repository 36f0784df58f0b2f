stretto_add_common(reader_spelling ps13.cpp)
