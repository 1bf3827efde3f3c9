target_sources(pqledger_crypto PRIVATE dealer.cpp encoding.cpp hashing.cpp ring.cpp signing.cpp verify.cpp)
