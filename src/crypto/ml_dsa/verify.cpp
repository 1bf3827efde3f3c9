#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "crypto/length_checks.hpp"
#include "ml_dsa/algorithms.hpp"
#include "ml_dsa/encoding.hpp"
#include "ml_dsa/sampling.hpp"
#include "ml_dsa/transcript.hpp"

// FIPS 204, Algorithm 8. Its line 9, A z - c t1 2^d, is computed as one product: the matrix
// (A | -t1), which comes from the key, times the vector (z, c 2^d), from the signature.
//
// The plain, prepared and batch calls take the same steps. They differ in which hashes share their
// permutations.

namespace pqledger::crypto::ml_dsa {
namespace {

using KeyMatrix = std::array<NttPoly, kMaxK*(kMaxL + 1)>;

/// Lines 1 and 5: fills the k by l + 1 `matrix`. The `riders` share the permutations that expand A.
void expand_key(const Instance& instance, std::span<NttPoly> matrix, ByteView public_key,
                std::span<Sponge* const> riders = {}) {
  const Params& p = instance.params;
  const PublicKeyParts pk(p, public_key);
  expand_a(instance, matrix, p.l + 1, pk.rho, riders);
  for (std::size_t i = 0; i < p.k; ++i) {
    Poly minus_t1;
    instance.kernels.bit_unpack(minus_t1, pk.t1[i], 0);
    instance.kernels.ntt(matrix[i * (p.l + 1) + p.l], minus_t1);
  }
}

/// Asks for the first three entries of a row, as a prepared key is often far from the core. More at
/// once would stall. It is inlined because GCC drops a call that only prefetches.
[[gnu::always_inline]] inline void prefetch(std::span<const NttPoly> row) {
  for (const NttPoly& entry : row.first(3)) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kN; i += 16) {
      __builtin_prefetch(&entry[i]);
    }
  }
}

bool lengths_fit(const Params& p, ByteView context, ByteView signature) {
  return context.size() <= kMaxContextBytes && signature.size() == p.signature_bytes();
}

bool lengths_fit(const Params& p, const SignedMessage& item) {
  return item.public_key.size() == p.public_key_bytes() &&
         lengths_fit(p, item.context, item.signature);
}

/// A decoded signature. It is large, so a batch holds one at a time.
struct Response {
  std::array<NttPoly, kMaxL + 1> vector;
  std::array<Hint, kMaxK> h;
};

/// The steps for one signature, whose lengths fit.
class Verifier {
 public:
  Verifier(const Instance& instance, const SignedMessage& item)
      : instance_(instance),
        signature_(instance.params, item.signature),
        key_hash_(tr_, item.public_key),
        message_hash_(mu_, tr_, item.message, item.context),
        ball_(scaled_c_, signature_.c_tilde, instance.params.tau, 1 << kD),
        commitment_(instance, mu_) {}

  /// Lines 2 to 4, and the bound on z from line 13.
  [[nodiscard]] bool decode(Response& response) const {
    const Params& p = instance_.params;
    if (!hint_bit_unpack({response.h.data(), p.k}, signature_.h)) {
      return false;
    }
    for (std::size_t j = 0; j < p.l; ++j) {
      Poly z;
      instance_.kernels.bit_unpack(z, signature_.z[j], p.gamma1);
      if (instance_.kernels.norm(z) >= p.gamma1 - p.beta()) {
        return false;
      }
      instance_.kernels.ntt(response.vector[j], z);
    }
    return true;
  }

  /// Lines 6 and 7.
  Sponge* key_and_message_hash() { return &key_hash_.then(message_hash_.sponge()); }

  /// Line 7, where line 6 was done ahead.
  Sponge* message_hash(const Digest& tr) {
    tr_ = tr;
    return &message_hash_.sponge();
  }

  /// Line 8.
  Sponge* ball() { return &ball_; }

  /// Lines 9 and 10, after `decode` and `ball`.
  void recover_w1(std::span<const NttPoly> matrix, Response& response) {
    const Params& p = instance_.params;
    const std::size_t columns = p.l + 1;
    prefetch(matrix);
    instance_.kernels.ntt(response.vector[p.l], scaled_c_);
    for (std::size_t i = 0; i < p.k; ++i) {
      NttPoly sum;
      instance_.kernels.dot(sum, matrix.subspan(i * columns, columns),
                            {response.vector.data(), columns});
      if (i + 1 < p.k) {
        prefetch(matrix.subspan((i + 1) * columns));
      }
      Poly w_approx;
      instance_.kernels.inverse_ntt(w_approx, sum);
      Poly w1;
      instance_.kernels.use_hint(w1, response.h[i], w_approx, instance_.rounding);
      commitment_.set(i, w1);
    }
  }

  /// Line 12, after all of the above.
  Sponge* commitment_hash() { return &commitment_.sponge(); }

  /// Line 13, after `commitment_hash`.
  [[nodiscard]] bool matches() const {
    return std::ranges::equal(commitment_.c_tilde(), signature_.c_tilde);
  }

 private:
  Poly scaled_c_;
  Digest tr_;
  Digest mu_;
  const Instance& instance_;
  SignatureParts<ByteView> signature_;
  Hash key_hash_;
  MessageHash message_hash_;
  SampleInBall ball_;
  Commitment commitment_;
};

class ExpandedKey final : public PreparedKey {
 public:
  ExpandedKey(const Instance& instance, ByteView public_key)
      : instance_(instance), matrix_(instance.params.k * (instance.params.l + 1)) {
    Hash key_hash(tr_, public_key);
    expand_key(instance, matrix_, public_key, std::array<Sponge*, 1>{&key_hash});
  }

  [[nodiscard]] bool verify(ByteView message, ByteView context, ByteView signature) const override {
    if (!lengths_fit(instance_.params, context, signature)) {
      return false;
    }
    Verifier verifier(instance_, {.message = message, .context = context, .signature = signature});
    Response response;
    if (!verifier.decode(response)) {
      return false;
    }
    run_sponges(std::array{verifier.message_hash(tr_), verifier.ball()}, instance_.backend);
    verifier.recover_w1(matrix_, response);
    run_sponge(*verifier.commitment_hash(), instance_.backend);
    return verifier.matches();
  }

 private:
  Instance instance_;
  std::vector<NttPoly> matrix_;
  Digest tr_;
};

/// Verifies the items at up to kMaxSpongeWays `places`, whose lengths fit. The hashes that are
/// serial within one signature run side by side; A has enough entries to fill the lanes itself.
void verify_group(const Instance& instance, std::span<const SignedMessage> items,
                  std::span<const std::size_t> places, std::vector<bool>& verdicts) {
  const std::size_t count = places.size();
  std::array<std::optional<Verifier>, kMaxSpongeWays> verifiers;
  std::array<Sponge*, 2 * kMaxSpongeWays> queue;
  for (std::size_t i = 0; i < count; ++i) {
    Verifier& verifier = verifiers[i].emplace(instance, items[places[i]]);
    queue[i] = verifier.key_and_message_hash();
    queue[count + i] = verifier.ball();
  }
  run_sponges({queue.data(), 2 * count}, instance.backend);

  std::size_t decoded = 0;
  for (std::size_t i = 0; i < count; ++i) {
    Response response;
    if (!verifiers[i]->decode(response)) {
      verifiers[i].reset();
      continue;
    }
    KeyMatrix matrix;
    expand_key(instance, matrix, items[places[i]].public_key);
    verifiers[i]->recover_w1(matrix, response);
    queue[decoded++] = verifiers[i]->commitment_hash();
  }
  run_sponges({queue.data(), decoded}, instance.backend);

  for (std::size_t i = 0; i < count; ++i) {
    verdicts[places[i]] = verifiers[i] && verifiers[i]->matches();
  }
}

}  // namespace

bool verify(const Instance& instance, const SignedMessage& item) {
  if (!lengths_fit(instance.params, item)) {
    return false;
  }
  Verifier verifier(instance, item);
  Response response;
  if (!verifier.decode(response)) {
    return false;
  }
  KeyMatrix matrix;
  expand_key(instance, matrix, item.public_key,
             std::array{verifier.key_and_message_hash(), verifier.ball()});
  verifier.recover_w1(matrix, response);
  run_sponge(*verifier.commitment_hash(), instance.backend);
  return verifier.matches();
}

std::vector<bool> verify_batch(const Instance& instance, std::span<const SignedMessage> items) {
  std::vector<bool> verdicts(items.size());
  std::array<std::size_t, kMaxSpongeWays> places;
  for (std::size_t next = 0; next < items.size();) {
    std::size_t count = 0;
    for (; next < items.size() && count < places.size(); ++next) {
      if (lengths_fit(instance.params, items[next])) {
        places[count++] = next;
      }
    }
    if (count == 1) {
      // With no others to run beside, the key's hash does better beside A.
      verdicts[places[0]] = verify(instance, items[places[0]]);
    } else {
      verify_group(instance, items, {places.data(), count}, verdicts);
    }
  }
  return verdicts;
}

std::unique_ptr<PreparedKey> prepare(const Instance& instance, ByteView public_key) {
  if (public_key.size() != instance.params.public_key_bytes()) {
    return nullptr;
  }
  return std::make_unique<ExpandedKey>(instance, public_key);
}

}  // namespace pqledger::crypto::ml_dsa
