awari_test(bench SOURCES textbook_test.cpp USES awari_textbook)
