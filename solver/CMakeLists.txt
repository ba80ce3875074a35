find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(hwy 1.0 REQUIRED)

awari_component(solver
  SOURCES build.cpp build_plan.cpp build_room.cpp build_site.cpp build_survey.cpp folder_lock.cpp
          kernels.cpp machine.cpp placement.cpp small_tables.cpp smaller_tables.cpp solver.cpp
          workers.cpp
          geometry/crossing_plan.cpp geometry/geometry.cpp geometry/half_order.cpp
          stages/checkpoint.cpp stages/exits.cpp stages/leaving_replies.cpp stages/plane_output.cpp
          stages/solved_plane.cpp stages/strip_moves.cpp stages/strip_rounds.cpp stages/sweep.cpp
          stages/worklist.cpp stages/worth_keeper.cpp
          store/arena.cpp store/buffer.cpp store/cell_courier.cpp store/column_share.cpp
          store/matrix.cpp store/row_fetcher.cpp store/store.cpp
  USES awari_db_writer)
target_link_libraries(awari_solver PRIVATE OpenMP::OpenMP_CXX hwy::hwy fmt::fmt)
# Highway compiles this file once for each instruction set by including it again.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
