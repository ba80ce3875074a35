find_package(Threads REQUIRED)

awari_component(probe
  SOURCES block_cache.cpp folder_reader.cpp folder_watch.cpp move_values.cpp root.cpp
          root_forcing.cpp tablebase.cpp
  USES awari_db Threads::Threads)
target_include_directories(awari_probe PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

include(Library.cmake)
