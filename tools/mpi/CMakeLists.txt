add_executable(awari-mpi main.cpp)
awari_configure_target(awari-mpi)
target_link_libraries(awari-mpi PRIVATE awari_build_runner awari_mpi)
