stretto_add_stage(tasks)
target_link_libraries(stretto_tasks PUBLIC stretto_engine PRIVATE Boost::headers)
