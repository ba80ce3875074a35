awari_test(answers SOURCES answer_test.cpp review_test.cpp USES awari_answers awari_solver)
