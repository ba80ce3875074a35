awari_test(cli SOURCES quantities_test.cpp USES awari_cli)
