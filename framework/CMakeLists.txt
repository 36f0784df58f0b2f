# A stage is a static library of the sources in its folder. It includes only the stages it links.
function(stretto_add_stage name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(stretto_${name} STATIC ${sources})
  target_include_directories(stretto_${name} PUBLIC ${PROJECT_SOURCE_DIR}/framework)
  target_link_libraries(stretto_${name} PRIVATE fmt::fmt)
endfunction()

stretto_add_folders(*)
