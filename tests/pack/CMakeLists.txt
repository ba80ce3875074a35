awari_test(pack SOURCES coding_test.cpp packing_test.cpp probing_test.cpp reliance_test.cpp
           USES awari::probe awari_pack awari_table_support GTest::gmock)
set_tests_properties(pack PROPERTIES ENVIRONMENT KMP_HOT_TEAMS_MAX_LEVEL=0)
