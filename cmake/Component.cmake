# The language level and warnings of every target in the project.
function(awari_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                                           $<$<BOOL:${AWARI_WERROR}>:-Werror>)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# awari_component(NAME SOURCES ... [USES ...]) makes the current folder the library awari_NAME.
#
# Its headers are included as "FOLDER/file.h", through a link in a directory of their own. The
# project's root is on nobody's include path, so including a folder that is not in USES, or used by
# one that is, fails to compile. That is how the layering is enforced.
function(awari_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${folder} SYMBOLIC)

  add_library(awari_${name} STATIC ${arg_SOURCES})
  awari_configure_target(awari_${name})
  target_include_directories(awari_${name} PUBLIC $<BUILD_INTERFACE:${headers}>)
  target_link_libraries(awari_${name} PUBLIC ${arg_USES})
endfunction()
