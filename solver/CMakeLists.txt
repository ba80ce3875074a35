find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(hwy 1.0 REQUIRED)

awari_component(solver
  SOURCES build/build.cpp build/plan.cpp build/capacity_check.cpp build/workspace.cpp build/missing_tables.cpp build/folder_lock.cpp
          kernels.cpp runtime/machine.cpp schedule/placement.cpp build/on_demand_tables.cpp storage/capture_sources.cpp schedule/solver.cpp
          runtime/workers.cpp
          geometry/crossing_plan.cpp geometry/geometry.cpp geometry/half_order.cpp
          build/checkpoint.cpp stages/exits.cpp stages/leaving_replies.cpp build/output.cpp
          stages/solved_plane.cpp stages/strip_moves.cpp stages/strip_rounds.cpp stages/sweep.cpp
          stages/worklist.cpp stages/worth_keeper.cpp
          storage/arena.cpp storage/buffer.cpp schedule/cell_gather.cpp store/column_share.cpp
          storage/matrix.cpp store/row_fetcher.cpp store/store.cpp
  USES awari_db_writer)
target_link_libraries(awari_solver PRIVATE OpenMP::OpenMP_CXX hwy::hwy fmt::fmt)
# Highway compiles this file once for each instruction set by including it again.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
