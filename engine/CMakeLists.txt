awari_component(engine
  SOURCES engine.cpp evaluation/evaluation.cpp probing.cpp proof/bound_prover.cpp
          proof/checker.cpp proof/cycles.cpp proof/effort.cpp
          proof/proof_graph.cpp proof/proof_search.cpp
          proof/proof_table.cpp proof/claim_prover.cpp proof/shortest_way.cpp search/alpha_beta.cpp
          search/deepening.cpp selection/handicap.cpp selection/move_selector.cpp
  USES awari_probe)

# What people and scripts are told: apart, so that the search builds without fmt and JSON.
awari_component(answers SOURCES report/answer.cpp report/json.cpp report/review.cpp
                                report/words.cpp
                USES awari_engine fmt::fmt nlohmann_json::nlohmann_json)
