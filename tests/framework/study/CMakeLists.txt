stretto_add_tests(study LINK stretto_tasks)
