stretto_add_tests(metrics PLUGINS ncd ccd cdm clm)
