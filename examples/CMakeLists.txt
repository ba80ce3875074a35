# A project of its own. It uses the installed library or, given -DAWARI_GIT=URL, fetches it.
cmake_minimum_required(VERSION 3.22)
project(awari_examples LANGUAGES C CXX)

if(AWARI_GIT)
  include(FetchContent)
  FetchContent_Declare(awari GIT_REPOSITORY ${AWARI_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(awari)
else()
  find_package(awari 1 REQUIRED)
endif()

add_executable(probe probe.c)
target_link_libraries(probe PRIVATE awari::probe)

add_executable(probe_static probe.c)
target_link_libraries(probe_static PRIVATE awari::probe_static)

add_executable(minimax minimax.cpp)
target_link_libraries(minimax PRIVATE awari::probe)

add_executable(by_depth by_depth.cpp)
target_link_libraries(by_depth PRIVATE awari::probe)
