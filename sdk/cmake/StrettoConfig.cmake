# find_package(Stretto) gives the target Stretto::sdk and the function stretto_add_plugin.
if(NOT TARGET Stretto::sdk)
  # The real path, since /lib is often a link to /usr/lib.
  get_filename_component(stretto_package_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(stretto_headers "${stretto_package_folder}/../../../include" ABSOLUTE)
  add_library(Stretto::sdk INTERFACE IMPORTED)
  target_include_directories(Stretto::sdk INTERFACE "${stretto_headers}")
  unset(stretto_package_folder)
  unset(stretto_headers)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/StrettoAddPlugin.cmake")
