# Plugins that go wrong on purpose, each library in a folder of its own under test-plugins/.
foreach(source misbehaving.cpp wrong_abi.c unresolved.c)
  cmake_path(GET source STEM name)
  stretto_add_plugin(${name} libraries/${source})
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-plugins/${name})
endforeach()

stretto_add_tests(plugin PLUGINS lz77 lzma)
