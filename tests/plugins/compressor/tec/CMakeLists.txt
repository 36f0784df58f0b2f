stretto_add_tests(tec DATA PLUGINS cosiatec siatec-compress basic int mtc)
