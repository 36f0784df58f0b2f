stretto_add_tests(ppm LINK ppm_model PLUGINS ppm ioi)
