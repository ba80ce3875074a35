awari_test(tablebase SOURCES block_cache_test.cpp every_table_test.cpp interface_test.cpp
                             reads_test.cpp tablebase_test.cpp
           USES awari::probe awari_engine awari_solver awari_table_support awari_textbook GTest::gmock)
