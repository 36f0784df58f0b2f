pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser>=2.3.3)
stretto_add_plugin(formula build.cpp formula.cpp expression.cpp operations.cpp parse.cpp)
target_link_libraries(formula PRIVATE PkgConfig::muparser)
