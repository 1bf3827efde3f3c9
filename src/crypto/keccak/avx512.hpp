#pragma once

#include "keccak/keccak.hpp"
#include "target.hpp"

#if PQLEDGER_X86_64

namespace pqledger::crypto::keccak {

PQLEDGER_AVX512 void permute_avx512(KeccakState& state);
PQLEDGER_AVX512 void permute_avx512(KeccakState4& states);
PQLEDGER_AVX512 void permute_avx512(KeccakState8& states);

}  // namespace pqledger::crypto::keccak

#endif
