# Faulty plugins for tests/cli/test_plugin_check.py.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-plugins/check)
add_compile_options(-Og)
stretto_add_plugin(planted-faults faults.cpp)
foreach(fault hang crash_in_loading short_struct any_extension no_reason)
  stretto_add_plugin(planted-${fault} c_faults.c)
  target_compile_definitions(planted-${fault} PRIVATE FAULT=${fault})
endforeach()
