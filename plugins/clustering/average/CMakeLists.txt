stretto_add_plugin(average average.cpp)
target_link_libraries(average PRIVATE clustering_linkage)
