stretto_add_tests(experiment LINK stretto_corpus PLUGINS lz77 lz78 ncd ioi int complete)
