find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(hwy 1.0 REQUIRED)

awari_component(solver
  SOURCES kernels.cpp
          geometry/geometry.cpp geometry/half_order.cpp geometry/landings.cpp geometry/tile_plan.cpp
          stages/exits.cpp stages/moves.cpp stages/sweep.cpp stages/worklist.cpp
          runtime/machine.cpp runtime/workers.cpp
          storage/arena.cpp storage/buffer.cpp storage/capture_sources.cpp storage/floors.cpp
          storage/matrix.cpp storage/scratch_rows.cpp
          cluster/block_exchange.cpp cluster/communicator.cpp
          schedule/capture_feed.cpp schedule/cell_gather.cpp schedule/first_worths.cpp
          schedule/placement.cpp schedule/row_feed.cpp schedule/solved_split.cpp schedule/solver.cpp
          schedule/sweeper.cpp schedule/table_state.cpp schedule/tiles.cpp
          schedule/worklist_runner.cpp
          build/build.cpp build/capacity_check.cpp build/checkpoint.cpp build/folder_lock.cpp
          build/missing_tables.cpp build/on_demand_tables.cpp build/output.cpp build/plan.cpp
          build/workspace.cpp
  USES awari_db_writer)
target_link_libraries(awari_solver PRIVATE OpenMP::OpenMP_CXX hwy::hwy fmt::fmt)
# Highway compiles this file once for each instruction set by including it again.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
