stretto_add_plugin(single single.cpp)
target_link_libraries(single PRIVATE clustering_linkage)
