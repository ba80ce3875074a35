awari_component(mpi SOURCES mpi_team.cpp USES awari_solver MPI::MPI_CXX)
