stretto_add_plugin(lz77
  bit_parser.cpp first_index.cpp lz77.cpp parser.cpp patterns.cpp suffix_matcher.cpp triples.cpp)
target_link_libraries(lz77 PRIVATE compressor_symbols)
