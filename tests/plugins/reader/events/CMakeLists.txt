stretto_add_tests(event-readers DATA LINK reader_spelling PLUGINS bytes midi mtc)
