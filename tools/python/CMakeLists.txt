find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

pybind11_add_module(awari_python NO_EXTRAS arrays.cpp module.cpp tables.cpp)
awari_configure_target(awari_python)
target_link_libraries(awari_python PRIVATE awari_answers awari_pack)
target_compile_definitions(awari_python PRIVATE AWARI_VERSION="${PROJECT_VERSION}")
set_target_properties(awari_python PROPERTIES OUTPUT_NAME _core)

if(SKBUILD)
  install(TARGETS awari_python DESTINATION awari COMPONENT python)
  return()
endif()

# With `python` of the build folder on PYTHONPATH, the package works uninstalled.
set(package ${PROJECT_BINARY_DIR}/python/awari)
set_target_properties(awari_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/awari awari/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/awari/${module} ${package}/${module} SYMBOLIC)
endforeach()
