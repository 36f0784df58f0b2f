# Plugins hold the kernels, so they alone are worth the slower compilation.
add_compile_options($<$<CONFIG:Release>:-O3>)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${STRETTO_PLUGIN_FOLDER})
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

# Code that sibling plugins share, or that tests reach directly.
function(stretto_add_common name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC Stretto::sdk)
endfunction()

stretto_add_folders(*/common/* */*)

get_property(folders DIRECTORY PROPERTY SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  set_property(GLOBAL APPEND PROPERTY STRETTO_PLUGINS ${targets})
endforeach()
