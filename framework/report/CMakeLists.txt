stretto_add_stage(report)
target_link_libraries(stretto_report PUBLIC stretto_tasks PRIVATE nlohmann_json::nlohmann_json)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS STRETTO_VERSION="${PROJECT_VERSION}")
