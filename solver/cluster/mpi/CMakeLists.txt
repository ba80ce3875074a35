awari_component(mpi SOURCES mpi_communicator.cpp USES awari_solver MPI::MPI_CXX)
