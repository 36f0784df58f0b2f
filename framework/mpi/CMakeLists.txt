option(STRETTO_MPI "Build the module that runs on many machines, if MPI is installed" ON)
if(STRETTO_MPI)
  pkg_search_module(mpi QUIET IMPORTED_TARGET mpi-c ompi-c mpich)
endif()
if(NOT STRETTO_MPI OR NOT mpi_FOUND)
  return()
endif()

add_library(stretto-mpi MODULE mpi_channel.cpp)
target_include_directories(stretto-mpi PRIVATE ${PROJECT_SOURCE_DIR}/framework)
target_compile_definitions(stretto-mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_libraries(stretto-mpi PRIVATE PkgConfig::mpi)
set_target_properties(stretto-mpi PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/stretto)
