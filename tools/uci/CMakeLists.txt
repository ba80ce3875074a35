awari_component(uci SOURCES go.cpp session.cpp settings.cpp table_loader.cpp thinker.cpp
                USES awari_answers awari_cli)
target_compile_definitions(awari_uci PRIVATE AWARI_VERSION="${PROJECT_VERSION}")
