stretto_add_tests(tec PLUGINS cosiatec siatec-compress)
