stretto_add_common(clustering_linkage chain.cpp linkage.cpp prim.cpp)
