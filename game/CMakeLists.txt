awari_component(game
  SOURCES game.cpp notation_reader.cpp notation_writer.cpp perft.cpp position.cpp
          position_columns.cpp position_reader.cpp record_reader.cpp record_replay.cpp
          record_tokens.cpp record_writer.cpp recorded_move.cpp rule_names.cpp text.cpp)
# The few types that the public probe interface shares with everything else.
target_include_directories(awari_game PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
