find_package(GTest REQUIRED)

# awari_test(NAME SOURCES ... [USES ...]) makes the test program NAME_test, run as one CTest test.
function(awari_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_executable(${name}_test ${arg_SOURCES})
  awari_configure_target(${name}_test)
  # Test bodies are slow to optimise and quick to run; the libraries under test stay optimised.
  target_compile_options(${name}_test PRIVATE -O1)
  target_link_libraries(${name}_test PRIVATE ${arg_USES} awari_support GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

# awari_fuzzer(NAME USES ...) makes the libFuzzer target NAME_fuzzer of NAME_fuzzer.cpp, under the
# fuzz preset.
function(awari_fuzzer name)
  if(NOT AWARI_BUILD_FUZZERS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  awari_configure_target(${name}_fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE ${arg_USES} awari_support -fsanitize=fuzzer)
endfunction()

# Open MPI as root, as in CI, and with more ranks than cores, over shared memory alone. It keeps
# memory of its own until the process ends; the solver's tests look for our leaks.
set(AWARI_MPI_TEST_ENVIRONMENT
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
  OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1
  ASAN_OPTIONS=detect_leaks=0)

add_subdirectory(support)
add_subdirectory(game)
add_subdirectory(indexer)
add_subdirectory(solver)
add_subdirectory(verify)
add_subdirectory(db)
add_subdirectory(probe)
add_subdirectory(pack)
add_subdirectory(root)
add_subdirectory(engine)
add_subdirectory(proof)
add_subdirectory(bench)
add_subdirectory(answers)
add_subdirectory(cli)
add_subdirectory(tools)
if(AWARI_BUILD_PYTHON)
  add_subdirectory(python)
endif()
