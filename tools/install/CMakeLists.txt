# What `cmake --install` and `cpack` deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS awari_shared awari_static EXPORT awari
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/game/include/ ${PROJECT_SOURCE_DIR}/probe/include/
        TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/awari)
install(EXPORT awari NAMESPACE awari:: FILE awariConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(awariConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/awariConfigVersion.cmake DESTINATION ${package_dir})

# Its paths are relative to the file itself, so that it holds under any `--prefix`.
file(RELATIVE_PATH includes_from_pc
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(awari.pc.in awari.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/awari.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
if(NOT TARGET awari)
  return()
endif()

install(TARGETS awari)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ ${PROJECT_SOURCE_DIR}/examples TYPE DOC)
install(FILES completion.bash
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME awari)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT awari.1 COMMAND awari --manual > awari.1 DEPENDS awari)
  add_custom_target(awari_manual ALL DEPENDS awari.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/awari.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The awari developers")
set(CPACK_PACKAGE_DESCRIPTION "Builds exact endgame tables, and analyses and plays with them in a terminal
or a browser. Includes the library that other programs probe the tables with.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)  # which also has the package run ldconfig
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, libzstd-dev")
include(CPack)
