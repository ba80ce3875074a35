find_package(OpenSSL REQUIRED COMPONENTS Crypto)

awari_component(support SOURCES reference.cpp sha256.cpp temp_folder.cpp
                USES awari_game fmt::fmt OpenSSL::Crypto)
target_compile_definitions(awari_support PUBLIC AWARI_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

awari_component(table_support SOURCES format_one.cpp made_up_table.cpp write_table.cpp
                USES awari_db_writer awari_probe)
