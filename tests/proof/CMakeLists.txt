awari_test(proof SOURCES checker_test.cpp prover_test.cpp soundness_test.cpp USES awari_answers awari_solver)
