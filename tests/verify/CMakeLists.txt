awari_test(verify SOURCES proof_test.cpp USES awari_verify)
