stretto_add_tests(linkages PLUGINS single complete average weighted ward)
