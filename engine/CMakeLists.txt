awari_component(engine
  SOURCES alpha_beta.cpp choice.cpp deepening.cpp engine.cpp evaluation.cpp narrowing.cpp
  USES awari_probe)

# What people and scripts are told: apart, so that the search builds without fmt and JSON.
awari_component(answers SOURCES answer.cpp json.cpp review.cpp
                USES awari_engine fmt::fmt nlohmann_json::nlohmann_json)
