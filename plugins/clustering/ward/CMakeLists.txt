stretto_add_plugin(ward ward.cpp)
target_link_libraries(ward PRIVATE clustering_linkage)
