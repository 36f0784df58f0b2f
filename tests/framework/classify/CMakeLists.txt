stretto_add_tests(classify LINK stretto_tasks PLUGINS lz77 ncd ioi int)
