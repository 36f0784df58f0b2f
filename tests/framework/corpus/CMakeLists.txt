stretto_add_tests(corpus LINK stretto_corpus)
