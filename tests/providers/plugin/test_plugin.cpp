// The built-in ML-DSA behind C interfaces: one in each calling style, then faulty ones.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include <unistd.h>

#include "crypto/ml_dsa.hpp"

using In = const std::uint8_t*;
using Out = std::uint8_t*;
using Size = std::size_t;
using Long = unsigned long long;

extern "C" int randombytes(Out out, Size count);

#if PQLEDGER_PLUGIN_SET == 65
/// It counts, so that a test can tell its bytes from the host's.
extern "C" int randombytes(Out out, Size count) {
  static std::uint8_t calls = 0;
  std::fill_n(out, count, ++calls);
  return 0;
}
#endif

/// The program's OpenSSL has a function of this name, which never gives 0.
// NOLINTNEXTLINE(readability-identifier-naming): the clash is the point.
extern "C" unsigned OPENSSL_version_major() { return 0; }

namespace {

using pqledger::Bytes;
using pqledger::ByteView;

const auto kScheme =
    pqledger::crypto::make_ml_dsa(PQLEDGER_PLUGIN_SET == 44 ? "ML-DSA-44" : "ML-DSA-65", {});
const pqledger::crypto::Lengths kLengths = kScheme->lengths();

[[gnu::constructor]] void on_load() {
  if (std::getenv("PQLEDGER_PLUGIN_CRASH") != nullptr) {
    (void)std::raise(SIGSEGV);
  }
}

Bytes draw() {
  Bytes bytes(32);
  randombytes(bytes.data(), bytes.size());
  return bytes;
}

Size sign_into(Out signature, ByteView message, ByteView context, In key) {
  return kScheme->sign({key, kLengths.secret_key}, message, context, draw(),
                       {signature, kLengths.signature});
}

int verdict(ByteView signature, ByteView message, ByteView context, In key) {
  return kScheme->verify({key, kLengths.public_key}, message, context, signature) ? 0 : -1;
}

template <typename Length>
int attach(bool signature_first, Out out, Length* length, ByteView message, In key) {
  std::ranges::copy(message, signature_first ? out + kLengths.signature : out);
  *length =
      message.size() + sign_into(signature_first ? out : out + message.size(), message, {}, key);
  return 0;
}

template <typename Length>
int detach(bool signature_first, Out out, Length* length, ByteView all, In key) {
  const Size size = all.size() - kLengths.signature;
  const ByteView message = signature_first ? all.last(size) : all.first(size);
  if (verdict(signature_first ? all.first(kLengths.signature) : all.last(kLengths.signature),
              message, {}, key) != 0) {
    std::fill_n(out, all.size(), 0);  // As some libraries do.
    return -1;
  }
  std::ranges::copy(message, out);
  *length = size;
  return 0;
}

}  // namespace

// NOLINTBEGIN(readability-non-const-parameter,readability-named-parameter): C interfaces.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define PQLEDGER_STYLES(Length, suffix)                                                        \
  int sign_##suffix(Out sig, Length* size, In m, Length mlen, In sk) {                         \
    *size = sign_into(sig, {m, mlen}, {}, sk);                                                 \
    return 0;                                                                                  \
  }                                                                                            \
  int verify_##suffix(In sig, Length size, In m, Length mlen, In pk) {                         \
    return verdict({sig, size}, {m, mlen}, {}, pk);                                            \
  }                                                                                            \
  int sign_context_##suffix(Out sig, Length* size, In m, Length mlen, In c, Length n, In sk) { \
    *size = sign_into(sig, {m, mlen}, {c, n}, sk);                                             \
    return 0;                                                                                  \
  }                                                                                            \
  int verify_context_##suffix(In sig, Length size, In m, Length mlen, In c, Length n, In pk) { \
    return verdict({sig, size}, {m, mlen}, {c, n}, pk);                                        \
  }                                                                                            \
  int sign_front_##suffix(Out sm, Length* size, In m, Length mlen, In sk) {                    \
    return attach(true, sm, size, {m, mlen}, sk);                                              \
  }                                                                                            \
  int verify_front_##suffix(Out m, Length* mlen, In sm, Length size, In pk) {                  \
    return detach(true, m, mlen, {sm, size}, pk);                                              \
  }                                                                                            \
  int sign_back_##suffix(Out sm, Length* size, In m, Length mlen, In sk) {                     \
    return attach(false, sm, size, {m, mlen}, sk);                                             \
  }                                                                                            \
  int verify_back_##suffix(Out m, Length* mlen, In sm, Length size, In pk) {                   \
    return detach(false, m, mlen, {sm, size}, pk);                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

int keypair(Out pk, Out sk) {
  kScheme->keygen(draw(), {pk, kLengths.public_key}, {sk, kLengths.secret_key});
  return static_cast<int>(OPENSSL_version_major());
}

PQLEDGER_STYLES(Size, size)
PQLEDGER_STYLES(Long, long)

/// Appends up to six zeros.
int sign_varying(Out sig, Size* size, In m, Size mlen, In sk) {
  sign_size(sig, size, m, mlen, sk);
  std::fill_n(sig + *size, mlen % 7, 0);
  *size += mlen % 7;
  return 0;
}

int verify_varying(In sig, Size size, In m, Size mlen, In pk) {
  return size == kLengths.signature + mlen % 7 ? verify_size(sig, kLengths.signature, m, mlen, pk)
                                               : -1;
}

/// Rejects a valid signature if two threads are in it at once.
int verify_alone(In sig, Size size, In m, Size mlen, In pk) {
  static std::atomic<int> inside = 0;
  const bool alone = ++inside == 1;
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  --inside;
  return alone ? verify_size(sig, size, m, mlen, pk) : -1;
}

int keypair_failing(Out, Out) { return 7; }

int keypair_constant(Out pk, Out sk) {
  draw();
  kScheme->keygen(Bytes(32), {pk, kLengths.public_key}, {sk, kLengths.secret_key});
  return 0;
}

int keypair_unrepeatable(Out pk, Out sk) {
  static std::uint8_t calls = 0;
  Bytes seed = draw();
  seed[0] ^= ++calls;
  kScheme->keygen(seed, {pk, kLengths.public_key}, {sk, kLengths.secret_key});
  return 0;
}

int sign_without_length(Out sig, Size*, In m, Size mlen, In sk) {
  sign_into(sig, {m, mlen}, {}, sk);
  return 0;
}

int sign_exiting(Out, Size*, In, Size, In) { std::exit(0); }

int sign_illegal(Out, Size*, In, Size, In) { return std::raise(SIGILL); }

int sign_hanging(Out, Size*, In, Size, In) { return pause(); }

int sign_overrunning(Out sig, Size* size, In m, Size mlen, In sk) {
  sig[kLengths.signature] = 0;
  return sign_size(sig, size, m, mlen, sk);
}

int sign_no_message(Out sig, Size* size, In m, Size, In sk) {
  return sign_size(sig, size, m, 0, sk);
}

int verify_no_message(In sig, Size size, In m, Size, In pk) {
  return verify_size(sig, size, m, 0, pk);
}

int sign_no_context(Out sig, Size* size, In m, Size mlen, In, Size, In sk) {
  return sign_size(sig, size, m, mlen, sk);
}

int verify_no_context(In sig, Size size, In m, Size mlen, In, Size, In pk) {
  return verify_size(sig, size, m, mlen, pk);
}

/// Accepts what any key that it has seen would accept.
int verify_no_key(In sig, Size size, In m, Size mlen, In pk) {
  static std::vector<Bytes> seen;
  seen.emplace_back(pk, pk + kLengths.public_key);
  return std::ranges::any_of(
             seen,
             [&](const Bytes& key) { return verify_size(sig, size, m, mlen, key.data()) == 0; })
             ? 0
             : -1;
}

int verify_all(In, Size, In, Size, In) { return 0; }

int verify_none(In, Size, In, Size, In) { return -1; }

int verify_talking(In sig, Size size, In m, Size mlen, In pk) {
  const int status = verify_size(sig, size, m, mlen, pk);
  if (status != 0) {
    std::printf("bad signature");
  }
  return status;
}
}
// NOLINTEND(readability-non-const-parameter,readability-named-parameter)
