# The library that other programs link: awari::probe, or awari::probe_static. Only the headers under
# awari/ come with it.
awari_component(interface SOURCES api/c_interface.cpp api/database.cpp USES awari_probe)

add_library(awari_shared SHARED $<TARGET_OBJECTS:awari_interface>)
target_link_libraries(awari_shared PRIVATE awari_probe)
target_link_options(awari_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--as-needed)
set_target_properties(awari_shared PROPERTIES
  EXPORT_NAME probe VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

set(parts game indexer db probe interface)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:awari_\\0>")
add_library(awari_static STATIC ${parts})
target_link_libraries(awari_static INTERFACE zstd stdc++ m pthread)
set_target_properties(awari_static PROPERTIES EXPORT_NAME probe_static)

if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(awari_static PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

foreach(library awari_shared awari_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME awari LINKER_LANGUAGE CXX)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/game/include>
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  # A project that has only C would fail on a C++ feature.
  target_compile_features(${library} INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
  get_target_property(name ${library} EXPORT_NAME)
  add_library(awari::${name} ALIAS ${library})
endforeach()
