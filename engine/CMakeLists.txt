awari_component(engine
  SOURCES engine.cpp evaluation/evaluation.cpp proof/narrowing.cpp search/alpha_beta.cpp
          search/deepening.cpp selection/move_selector.cpp
  USES awari_probe)

# What people and scripts are told: apart, so that the search builds without fmt and JSON.
awari_component(answers SOURCES report/answer.cpp report/json.cpp report/review.cpp
                USES awari_engine fmt::fmt nlohmann_json::nlohmann_json)
