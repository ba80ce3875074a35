awari_test(proof SOURCES proof_test.cpp USES awari_proof)
