target_sources(pqledger_crypto PRIVATE
  big_poly.cpp
  falcon_tree.cpp
  fft.cpp
  hash_to_point.cpp
  kernels_avx2.cpp
  kernels_portable.cpp
  key_codec.cpp
  keygen.cpp
  ntru_solve.cpp
  random_stream.cpp
  replay.cpp
  ring.cpp
  scheme.cpp
  sign.cpp
  signature_codec.cpp
  verify.cpp)
