stretto_add_tests(sequence-coders DATA PLUGINS lz77 lz78 bwt mtc int int0 ioi oip)
