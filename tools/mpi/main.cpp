// awari-mpi: the build command, shared between the ranks of an MPI job.
#include "cli/build_runner.h"
#include "mpi/mpi_communicator.h"
#include "solver/runtime/machine.h"

int main(int argc, char** argv) {
  awari::UnbindThisThread();
  static awari::MpiCommunicator communicator;
  const awari::Command commands[] = {awari::DescribeBuild([](const awari::Arguments& arguments) {
    try {
      return awari::RunBuild(arguments, &communicator);
    } catch (const awari::Error& error) {
      // When one rank fails, mpirun stops the others, and their word would bury the cause.
      if (communicator.Leads() || error.Code() != awari::ErrorCode::kInterrupted) throw;
      return awari::ExitStatus::kFailed;
    }
  })};
  const int status = awari::RunProgram("awari-mpi", commands, argc, argv);
  if (status != 0 && communicator.Size() > 1) awari::MpiCommunicator::EndJob(status);
  return status;
}
