find_program(AWARI_PYTEST NAMES pytest-3 pytest REQUIRED)

# Each test_NAME.py runs the built program, and is the CTest test tools_NAME.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "^test_" "tools_" name ${name})
  add_test(NAME ${name} COMMAND ${AWARI_PYTEST} -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "AWARI_PROGRAM=$<TARGET_FILE:awari>;AWARI_BUILD_TYPE=$<CONFIG>;PYTHONDONTWRITEBYTECODE=1")
endforeach()

awari_test(sampler SOURCES sampler_test.cpp USES awari_sampler)
set_property(TEST tools_build APPEND PROPERTY ENVIRONMENT ${AWARI_MPI_TEST_ENVIRONMENT})
