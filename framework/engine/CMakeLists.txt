find_package(SQLite3 REQUIRED)

stretto_add_stage(engine)
target_link_libraries(stretto_engine PUBLIC stretto_corpus PRIVATE SQLite::SQLite3 Threads::Threads)
