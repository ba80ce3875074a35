find_package(Threads REQUIRED)

awari_component(probe
  SOURCES lookup/address.cpp lookup/block_cache.cpp lookup/folder_reader.cpp lookup/folder_watch.cpp
          lookup/known_tables.cpp lookup/move_values.cpp lookup/open_tables.cpp
          lookup/packed_search.cpp lookup/resident_tables.cpp lookup/tablebase.cpp
          root/forcing.cpp root/root.cpp
  USES awari_db Threads::Threads)
target_include_directories(awari_probe PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Without it, a prefetch for writing is one for reading. Every x86-64 processor accepts it.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(awari_probe PRIVATE -mprfchw)
endif()

include(Library.cmake)
