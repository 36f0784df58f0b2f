stretto_add_plugin(abc abc.cpp fields.cpp form.cpp music.cpp tune.cpp voice.cpp)
target_link_libraries(abc PRIVATE reader_score)
