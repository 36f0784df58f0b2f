pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
stretto_add_plugin(musicxml archive.cpp document.cpp marks.cpp musicxml.cpp part.cpp)
target_link_libraries(musicxml PRIVATE reader_score pugixml::pugixml PkgConfig::libzip)
