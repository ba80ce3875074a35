awari_test(game SOURCES game_test.cpp moves_test.cpp notation_test.cpp parser_fuzz_test.cpp
                        record_test.cpp
                USES awari_game GTest::gmock)
awari_fuzzer(position USES awari_game)
awari_fuzzer(record USES awari_game)
