stretto_add_tests(themes LINK stretto_tasks PLUGINS themes)
