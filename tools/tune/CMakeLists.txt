awari_component(tune SOURCES network.cpp samples.cpp USES awari_engine fmt::fmt)

add_executable(awari-tune main.cpp)
awari_configure_target(awari-tune)
target_link_libraries(awari-tune PRIVATE awari_tune awari_cli awari_open_tablebase)
