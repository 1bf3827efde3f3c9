pqledger_test(ml_dsa
  SOURCES
    ml_dsa/batch_test.cpp
    ml_dsa/kernels_test.cpp
    ml_dsa/known_answers_test.cpp
    ml_dsa/scheme_test.cpp
    ml_dsa/sponge_test.cpp
    ml_dsa/verify_edges_test.cpp
  LINK pqledger::crypto)
