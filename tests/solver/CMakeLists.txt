awari_test(solver
  SOURCES build_test.cpp checkpoint_test.cpp file_system_test.cpp full_size_test.cpp
          kernels_test.cpp machine_test.cpp power_cut_test.cpp schedule_test.cpp storage_test.cpp
          values_test.cpp workers_test.cpp
  USES awari_solver awari_table_support awari_textbook)
# LLVM's OpenMP leaks when a team that it has kept grows, as the thread counts here make it do.
set_tests_properties(solver PROPERTIES ENVIRONMENT KMP_HOT_TEAMS_MAX_LEVEL=0)

if(TARGET awari_mpi)
  awari_test(mpi SOURCES mpi_communicator_test.cpp USES awari_mpi)
  add_test(NAME mpi_three_ranks COMMAND ${MPIEXEC_EXECUTABLE} -n 3 $<TARGET_FILE:mpi_test>)
  set_tests_properties(mpi mpi_three_ranks PROPERTIES ENVIRONMENT "${AWARI_MPI_TEST_ENVIRONMENT}")
endif()
