awari_test(indexer SOURCES index_test.cpp USES awari_indexer)
