add_library(stretto_sdk INTERFACE)
add_library(Stretto::sdk ALIAS stretto_sdk)
target_include_directories(stretto_sdk INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)

include(cmake/StrettoAddPlugin.cmake)
