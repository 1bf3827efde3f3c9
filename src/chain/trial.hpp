#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chain/experiment.hpp"
#include "chain/wallet.hpp"
#include "measure/sampling.hpp"
#include "signatures.hpp"

namespace pqledger::chain {

/// One scheme's way through the experiment, in steps that can alternate with other schemes'.
class Trial {
 public:
  /// All that it is given must outlive it.
  Trial(const Signer& signer, const Plan& plan, measure::Clock& clock);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const std::string& name() const { return rules_.signer().info().scheme.name; }

  void time_keygen(std::size_t round);

  /// Senders take turns, and each pays any other wallet; in the prototype the first pays the next.
  void draw_payments();

  void time_signing(std::size_t round);

  [[nodiscard]] std::size_t unsigned_count() const { return payments_.size() - signed_.size(); }

  /// Of one signature.
  [[nodiscard]] double signing_us() const { return sign_us_.median(Rng(plan_->seed)).value; }

  /// Signs `count` more transactions, untimed and on all cores.
  void sign_more(std::size_t count);

  /// Makes the block, and validates it once to warm the caches and start the threads.
  void seal();

  void time_validation(std::size_t round);

  /// Whether enough one-thread validations waited for a core to move their median.
  [[nodiscard]] bool was_crowded() const { return 4 * interrupted_ > one_thread_ms_.size(); }

  [[nodiscard]] Result result() const;

 private:
  struct Payment {
    std::size_t sender;
    std::size_t recipient;
    std::uint64_t amount;
    std::uint64_t nonce;
  };
  struct Timed {
    double ms = 0;
    double on_core_ms = 0;  ///< Of the calling thread.
    Phases phases;
  };

  [[nodiscard]] Timed validate(int threads) const;

  /// Equation 4's verify time, in the way that validation checks. The block's signatures take
  /// turns.
  void time_single_checks(std::size_t round);

  [[nodiscard]] double median_of(double Phases::* phase) const;

  Rules rules_;
  const Plan* plan_;
  measure::Clock* clock_;
  std::vector<Wallet> wallets_;
  std::size_t senders_ = 0;
  std::vector<Payment> payments_;
  std::vector<Bytes> signed_;
  std::optional<Node> genesis_;
  Bytes block_;
  std::vector<SignatureJob> jobs_;
  measure::RoundSamples keygen_us_;
  measure::RoundSamples sign_us_;
  measure::RoundSamples verify_us_;
  measure::RoundSamples one_thread_ms_;
  measure::RoundSamples validate_ms_;
  measure::RoundSamples speedup_;
  std::vector<Phases> phases_;
  std::size_t interrupted_ = 0;
};

}  // namespace pqledger::chain
