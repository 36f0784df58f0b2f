stretto_add_common(ppm_model fields.cpp model.cpp note_features.cpp)
stretto_add_plugin(ppm ppm.cpp)
target_link_libraries(ppm PRIVATE ppm_model)
