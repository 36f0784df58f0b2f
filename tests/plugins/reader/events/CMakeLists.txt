find_package(ZLIB REQUIRED)
stretto_add_tests(event-readers DATA LINK ZLIB::ZLIB PLUGINS bytes midi mtc notes respell)
