awari_test(root SOURCES history_test.cpp progress_test.cpp ranking_test.cpp
           USES awari_engine awari_solver awari_table_support)

# The full-size tests take up to a minute each, so they run side by side, and not under sanitizers.
set_tests_properties(root PROPERTIES ENVIRONMENT "GTEST_FILTER=-*AtFullSize*")
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  foreach(rules awari zodi oware)
    add_test(NAME root_exhaustive_${rules} COMMAND root_test --gtest_filter=*AtFullSize/${rules})
    set_tests_properties(root_exhaustive_${rules} PROPERTIES LABELS slow COST 100
                         PASS_REGULAR_EXPRESSION "PASSED  . 1 test")
  endforeach()
endif()
