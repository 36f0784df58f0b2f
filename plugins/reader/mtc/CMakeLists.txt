find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
stretto_add_plugin(mtc mtc.cpp lines.cpp melody.cpp record.cpp)
target_link_libraries(mtc PRIVATE reader_score simdjson::simdjson ZLIB::ZLIB)
