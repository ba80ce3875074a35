# What the commands, and any other program of the project, share.
awari_component(cli
  SOURCES arguments.cpp command.cpp input.cpp manual.cpp output.cpp quantities.cpp
          shared_options.cpp signals.cpp
  USES awari_db fmt::fmt)
target_link_libraries(awari_cli PRIVATE Boost::program_options)
target_compile_definitions(awari_cli PRIVATE AWARI_VERSION="${PROJECT_VERSION}"
                                             AWARI_DESCRIPTION="${PROJECT_DESCRIPTION}")

awari_component(build_runner
  SOURCES build_display.cpp build_json.cpp build_runner.cpp pack_display.cpp progress_line.cpp
  USES awari_cli awari_pack nlohmann_json::nlohmann_json)
awari_component(open_tablebase SOURCES open_tablebase.cpp USES awari_cli awari_probe awari_solver)
awari_component(table_json SOURCES table_json.cpp USES awari_db nlohmann_json::nlohmann_json)
awari_component(sampler SOURCES board_sampler.cpp USES awari_indexer)

add_executable(awari ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
awari_configure_target(awari)
target_link_libraries(awari PRIVATE awari_cli awari_solver)

# awari_command(NAME [SOURCES ...] [USES ...]) adds NameCommand() of NAME_command.cpp to the program.
function(awari_command name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  target_sources(awari PRIVATE ${name}_command.cpp ${arg_SOURCES})
  target_link_libraries(awari PRIVATE ${arg_USES})
  string(SUBSTRING ${name} 0 1 initial)
  string(SUBSTRING ${name} 1 -1 rest)
  string(TOUPPER ${initial} initial)
  set(declarations "${declarations}Command ${initial}${rest}Command();\n" PARENT_SCOPE)
  set(calls "${calls}awari::${initial}${rest}Command(), " PARENT_SCOPE)
endfunction()

# In the order of --help.
awari_command(build USES awari_build_runner)
awari_command(pack)
awari_command(query SOURCES answer_text.cpp position_file.cpp query_search.cpp
              USES awari_answers awari_open_tablebase)
awari_command(play SOURCES play_session.cpp record_file.cpp)
awari_command(review)
awari_command(uci USES awari_uci)
awari_command(verify USES awari_probe awari_verify)
awari_command(stats USES awari_answers awari_table_json)
awari_command(export)
awari_command(sample USES awari_sampler)
awari_command(serve USES awari_solver awari_web)
awari_command(perft)

configure_file(main.cpp.in main.cpp @ONLY)
