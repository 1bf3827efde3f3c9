target_sources(pqledger_crypto PRIVATE avx512.cpp permutation.cpp shake.cpp sponge.cpp)
