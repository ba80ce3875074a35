awari_test(db SOURCES damage_test.cpp reader_fuzzer.cpp reader_test.cpp
           USES awari_table_support GTest::gmock)
awari_fuzzer(reader USES awari_table_support)
