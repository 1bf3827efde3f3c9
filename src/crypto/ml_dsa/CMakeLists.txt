target_sources(pqledger_crypto PRIVATE
  bit_packing.cpp
  encoding.cpp
  kernels_avx2.cpp
  kernels_avx512.cpp
  kernels_portable.cpp
  keygen.cpp
  ntt_avx2.cpp
  ntt_avx512.cpp
  sampling.cpp
  scheme.cpp
  sign.cpp
  verify.cpp)
