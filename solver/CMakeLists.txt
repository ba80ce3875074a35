find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(hwy 1.0 REQUIRED)

awari_component(solver
  SOURCES kernels.cpp
          geometry/geometry.cpp geometry/half_order.cpp geometry/landings.cpp geometry/tile_plan.cpp
          stages/exits.cpp stages/moves.cpp stages/sweep.cpp stages/worklist.cpp
          runtime/disks.cpp runtime/machine.cpp runtime/workers.cpp
          storage/arena.cpp storage/buffer.cpp storage/capture_sources.cpp storage/floors.cpp
          storage/matrix.cpp storage/scratch_file.cpp storage/scratch_rows.cpp
          cluster/block_exchange.cpp cluster/communicator.cpp
          schedule/capture_feed.cpp schedule/cell_gather.cpp schedule/first_worths.cpp
          schedule/handover.cpp schedule/placement.cpp schedule/row_feed.cpp schedule/solved_split.cpp schedule/solver.cpp
          schedule/sweeper.cpp schedule/table_state.cpp schedule/tiles.cpp
          schedule/worklist_runner.cpp
          build/build.cpp build/capacity_check.cpp build/checkpoint.cpp build/folder_lock.cpp
          build/missing_tables.cpp build/on_demand_tables.cpp build/output.cpp build/plan.cpp
          build/time_model.cpp build/workspace.cpp
  USES awari_db_writer)
target_link_libraries(awari_solver PRIVATE OpenMP::OpenMP_CXX hwy::hwy fmt::fmt)
# Highway compiles this file once for each instruction set by including it again.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Lets a prefetch for writing take the line from another core's cache. Older processors ignore it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(awari_solver PRIVATE -mprfchw)
endif()

# Where the xxHash library can choose its instruction set at run time, scratch is checked by that.
include(CheckCXXSymbolExists)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash_library REQUIRED IMPORTED_TARGET libxxhash)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::xxhash_library)
check_cxx_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h AWARI_XXH_DISPATCH)
unset(CMAKE_REQUIRED_LIBRARIES)
target_link_libraries(awari_solver PRIVATE PkgConfig::xxhash_library)
target_compile_definitions(awari_solver PRIVATE $<$<BOOL:${AWARI_XXH_DISPATCH}>:AWARI_XXH_DISPATCH>)
