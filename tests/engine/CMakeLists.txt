awari_test(engine SOURCES search_test.cpp USES awari_answers awari_solver)
