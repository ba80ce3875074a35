find_package(Threads REQUIRED)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS embed_page.cmake ${page_files})
# A unit of its own, so that a change to the page does not compile the server again.
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

awari_component(http SOURCES http.cpp http_connection.cpp http_server.cpp
                USES awari_answers Threads::Threads)
target_link_libraries(awari_http PRIVATE Boost::headers)

awari_component(web
  SOURCES api.cpp game_json.cpp parameters.cpp practice.cpp search_gate.cpp server.cpp
          shelf_json.cpp words_json.cpp ${embedded}
  USES awari_cli awari_http awari_open_tablebase awari_pack awari_table_json)
