awari_component(indexer SOURCES index.cpp USES awari_game)
