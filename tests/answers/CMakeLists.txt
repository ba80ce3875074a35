awari_test(answers SOURCES answer_test.cpp gap_test.cpp proved_result_test.cpp review_test.cpp
           USES awari_answers awari_solver awari_table_support)
