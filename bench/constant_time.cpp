// Under valgrind's memcheck, marks a scheme's secrets as undefined, so that every branch and
// address that depends on them is reported. See docs/assurance.md.
//
//   valgrind constant_time SCHEME keygen|sign|control portable|avx2

#include <cstddef>
#include <cstdio>
#include <exception>
#include <span>
#include <string_view>

#include <valgrind/memcheck.h>

#include "fuzz/signatures/source.hpp"

namespace pqledger::testing {
namespace {

void mark_secret(ByteView bytes) { VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size()); }

/// Leaves out what the public key also holds.
void mark_secret_key(std::string_view name, ByteView key) {
  if (name.starts_with("ML-DSA")) {
    mark_secret(key.subspan(32, 32));  // K; rho and tr lie around it.
    mark_secret(key.subspan(128));
  } else if (name.starts_with("SLH-DSA")) {
    mark_secret(key.first(key.size() / 2));
  } else {
    mark_secret(key.subspan(1));
  }
}

void run(std::string_view name, std::string_view operation, std::string_view path) {
  if (RUNNING_ON_VALGRIND == 0) {
    throw InputError("this checks nothing unless it runs under valgrind");
  }
  if (path != "portable" && (path != "avx2" || !crypto::Backend::best().avx2)) {
    throw InputError("the path is portable, or avx2 on a CPU that has it");
  }
  const auto scheme = make_scheme(name, {.avx2 = path == "avx2"});
  const crypto::Lengths lengths = scheme->lengths();
  Rng rng(1);
  const Bytes seed = rng.bytes(lengths.seed);
  Bytes public_key(lengths.public_key);
  Bytes secret_key(lengths.secret_key);
  if (operation == "keygen" || operation == "control") {
    // SLH-DSA's seed ends with PK.seed.
    mark_secret(
        ByteView(seed).first(name.starts_with("SLH-DSA") ? seed.size() / 3 * 2 : seed.size()));
  } else if (operation != "sign") {
    throw InputError("the operation is keygen, sign or control");
  }
  scheme->keygen(seed, public_key, secret_key);
  if (operation == "control" && public_key.back() == 0) {
    // A branch on a result, which memcheck reports only if it followed the secret all the way.
    std::puts("the key ends with zero");
  }
  if (operation == "sign") {
    mark_secret_key(name, secret_key);
    Bytes signature(lengths.signature);
    // Several messages, so that ML-DSA also rejects some attempts.
    for (int i = 0; i < (name.starts_with("SLH-DSA") ? 1 : 8); ++i) {
      const Bytes randomness = rng.bytes(lengths.randomness);
      // Falcon's randomness starts with the nonce.
      mark_secret(ByteView(randomness).subspan(name.starts_with("FN-DSA") ? 40 : 0));
      static_cast<void>(scheme->sign(secret_key, rng.bytes(32), {}, randomness, signature));
    }
  }
}

}  // namespace
}  // namespace pqledger::testing

int main(int argc, char** argv) {
  try {
    if (argc != 4) {
      throw pqledger::InputError("usage: constant_time SCHEME keygen|sign|control portable|avx2");
    }
    pqledger::testing::run(argv[1], argv[2], argv[3]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}
