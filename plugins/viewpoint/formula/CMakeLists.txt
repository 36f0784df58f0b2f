pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser>=2.3.3)
stretto_add_common(formula_language build.cpp expression.cpp operations.cpp parse.cpp)
target_link_libraries(formula_language PRIVATE PkgConfig::muparser)

stretto_add_plugin(formula formula.cpp)
target_link_libraries(formula PRIVATE formula_language)
