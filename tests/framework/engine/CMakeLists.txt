stretto_add_tests(engine LINK stretto_engine PLUGINS lz77 zlib bz2 cosiatec ncd ccd ioi int int0)
