find_package(Threads REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

awari_component(textbook SOURCES textbook.cpp USES awari_indexer OpenMP::OpenMP_CXX)

add_executable(awari-bench-probe probe_bench.cpp)
awari_configure_target(awari-bench-probe)
target_link_libraries(awari-bench-probe PRIVATE awari::probe awari_db fmt::fmt Threads::Threads)

foreach(name release pack)
  add_executable(awari-bench-${name} ${name}_bench.cpp)
  awari_configure_target(awari-bench-${name})
  target_include_directories(awari-bench-${name} PRIVATE ${PROJECT_SOURCE_DIR}/probe/include)
  target_link_libraries(awari-bench-${name} PRIVATE awari_indexer fmt::fmt Threads::Threads
                                                    ${CMAKE_DL_LIBS})
endforeach()

add_executable(awari-bench-engine engine_figures.cpp engine_main.cpp engine_match.cpp uci_client.cpp)
awari_configure_target(awari-bench-engine)
target_include_directories(awari-bench-engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/headers)
target_link_libraries(awari-bench-engine PRIVATE awari_answers awari_cli awari_open_tablebase
                                                 awari_sampler)

add_executable(awari-bench-build build_bench.cpp many_cores.cpp)
target_include_directories(awari-bench-build PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/headers)
awari_configure_target(awari-bench-build)
target_link_libraries(awari-bench-build PRIVATE awari_cli awari_solver awari_textbook)
