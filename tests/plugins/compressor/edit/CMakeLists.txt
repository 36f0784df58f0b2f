stretto_add_tests(edit LINK edit_model PLUGINS edit)
