#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pqledger/costs.hpp"
#include "pqledger/ledger.hpp"

/// What votes cost under a ledger's `overhead`, at any number of validators.
namespace pqledger::model {

/// A straight line in the number of signers.
struct Growth {
  double fixed = 0;
  double per_signer = 0;

  [[nodiscard]] double at(double signers) const { return fixed + per_signer * signers; }
};

/// One way to certify a block.
struct Certifier {
  enum class Form {
    list,       ///< Every signature, each in the ledger's own vote format.
    aggregate,  ///< Made by anyone from the votes: BLS, or a proof.
    threshold,  ///< Made by the signers together, who all hear each other.
  };
  Form form = Form::list;
  Growth signature_bytes;
  bool names_signers = true;  ///< In a bitmap, unless a list's votes name them.
  std::optional<Growth> verify_us;
  /// What one signer sends. Empty if unknown.
  std::optional<Growth> sent_bytes;
  /// Of a vote by itself. A threshold signature has one only if BLS votes go with it.
  std::optional<double> vote_verify_us;
  std::optional<Growth> ceremony_us;  ///< What a threshold signature costs each signer.
  Growth combine_us;                  ///< What it then costs the one who makes it.
  std::map<int, Estimate> speedups;   ///< As in Costs.
  std::optional<std::int64_t> most_voters;
  /// Published proofs, each of so many bytes for up to so many signers, in place of
  /// `signature_bytes`. The smallest total is taken, with several proofs if need be.
  std::vector<Proof> proofs;
};

/// Every signature of `bytes`, verified one by one.
[[nodiscard]] Certifier listed(double bytes, std::optional<double> verify_us);

/// The sizes of a BLS12-381 aggregate.
[[nodiscard]] Certifier bls_aggregate();

/// Whether, with transactions in this scheme, the votes are still today's BLS aggregate.
[[nodiscard]] inline bool votes_aggregate(const Scheme& scheme, const Overhead& rules) {
  return rules.aggregated_today && scheme.is_classical();
}

/// Who votes on one block.
struct Poll {
  double voters = 0;
  double signers = 0;  ///< Of each certificate.
  double certificates = 0;
};

[[nodiscard]] Poll poll_of(const Overhead& rules);

/// Of all of a block's certificates.
[[nodiscard]] double certificate_bytes(const Certifier& certifier, const Overhead& rules);

/// What is unknown is empty, and exceeds nothing.
struct ConsensusLoad {
  Poll poll;
  double block_bytes = 0;
  std::optional<double> block_verify_s;  ///< On one core.
  /// What the busiest node receives and spends for one block: its certificates, the votes that it
  /// hears, and the signing and combining of any threshold signature.
  std::optional<double> node_bytes;
  std::optional<double> node_s;
  std::optional<double> proving_s;  ///< On one prover.
  double block_share = 0;
  std::optional<double> slot_share;  ///< `node_s` on the ledger's cores, over the interval.
  std::optional<double> uplink_share;
  double bytes_per_year = 0;
  /// Rules that the signature's length breaks, however few the validators.
  std::vector<std::string> broken_caps;
  /// What this many validators overrun: "block", "slot", "uplink", "prover", "scheme", "protocol".
  std::vector<std::string> overrun;
};

[[nodiscard]] ConsensusLoad consensus_load(const Certifier& certifier, const Ledger& ledger);

struct LargestSet {
  std::int64_t validators = 0;
  std::string limit;  ///< What one more would overrun; empty at kMostValidators.
};

/// As if the caps on a signature's length were lifted.
[[nodiscard]] LargestSet largest_set(const Certifier& certifier, Ledger ledger);

/// The fewest validators at which `other` takes less of a block than `list` does. Empty if it never
/// does, within the voters that it allows.
[[nodiscard]] std::optional<std::int64_t> break_even(const Certifier& list, const Certifier& other,
                                                     Overhead rules);

}  // namespace pqledger::model
