stretto_add_tests(discover DATA LINK stretto_tasks PLUGINS kern)
