stretto_add_tests(viewpoints PLUGINS basic int int0 pp ioi oip)
