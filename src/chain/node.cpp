#include "chain/node.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "hashing.hpp"
#include "measure/plan.hpp"
#include "measure/sampling.hpp"
#include "pqledger/error.hpp"
#include "providers/sha256.hpp"
#include "signatures.hpp"

namespace pqledger::chain {
namespace {

using Accounts = std::map<Address, Account>;

/// All of a validation that does not depend on the order of transactions.
class Inspection {
 public:
  Inspection(const Rules& rules, const Node& node, ByteView bytes, const BlockView& block)
      : rules_(&rules),
        node_(&node),
        bytes_(bytes),
        transactions_(block.transactions),
        jobs_(transactions_.size()),
        recipients_(transactions_.size()),
        ids_(transactions_.size()) {}

  /// Threads start once a block, and then draw small batches, so that they end together. The
  /// prototype's hash cannot be split, so one of them begins with it.
  void run(std::size_t threads, Phases& phases) {
    const bool one_hash = rules_->layout() == Layout::prototype;
    const std::size_t batch = rules_->verify() == VerifyMode::batch
                                  ? measure::kBatchSize
                                  : std::clamp<std::size_t>(jobs_.size() / (64 * threads), 1, 64);
    std::atomic<std::size_t> next = 0;
    std::vector<Phases> spent(threads);
    measure::MonotonicClock clock;
    parallel_for(threads, static_cast<int>(threads), [&](std::size_t thread) {
      measure::Stopwatch watch(clock);
      Phases own;
      if (one_hash && thread == 0) {
        hash_ = prototype_hash(bytes_);
        own.hash_s += watch.lap_s();
      }
      for (std::size_t first = 0; (first = next.fetch_add(batch)) < jobs_.size();) {
        const std::size_t count = std::min(batch, jobs_.size() - first);
        for (std::size_t i = first; i < first + count; ++i) {
          hash_transaction(i);
        }
        own.hash_s += watch.lap_s();
        check_signatures(*rules_, std::span(jobs_).subspan(first, count));
        own.verify_s += watch.lap_s();
      }
      spent[thread] = own;
    });
    measure::Stopwatch watch(clock);
    if (!one_hash) {
      hash_ = compact_hash(bytes_, ids_);
    }
    phases.hash_s += watch.lap_s();
    for (const Phases& own : spent) {
      phases.hash_s += own.hash_s;
      phases.verify_s += own.verify_s;
    }
  }

  [[nodiscard]] const Hash& hash() const { return hash_; }
  [[nodiscard]] const SignatureJob& job(std::size_t index) const { return jobs_[index]; }
  [[nodiscard]] const Address& recipient(std::size_t index) const { return recipients_[index]; }

 private:
  /// Finds its id, its parties and the key to check it with.
  void hash_transaction(std::size_t index) {
    const TransactionView& transaction = transactions_[index];
    SignatureJob& job = jobs_[index];
    job = {.message = transaction.body, .signature = transaction.signature, .key = transaction.key};
    if (rules_->layout() == Layout::prototype) {
      job.sender = address_of(transaction.sender);
      recipients_[index] = address_of(transaction.recipient);
      return;
    }
    ids_[index] = providers::sha256(transaction.whole);
    std::ranges::copy(transaction.sender, job.sender.begin());
    std::ranges::copy(transaction.recipient, recipients_[index].begin());
    if (rules_->key() == KeyMode::carried && address_of(job.key) != job.sender) {
      job.fault = Fault::key_mismatch;
    } else if (rules_->key() == KeyMode::stored) {
      const auto& keys = node_->state().keys;
      if (const auto stored = keys.find(job.sender); stored != keys.end()) {
        job.key = stored->second;
        job.prepared = node_->prepared_key(job.sender);
      } else {
        job.fault = Fault::no_stored_key;
      }
    }
  }

  const Rules* rules_;
  const Node* node_;
  ByteView bytes_;
  std::span<const TransactionView> transactions_;
  std::vector<SignatureJob> jobs_;
  std::vector<Address> recipients_;
  std::vector<Hash> ids_;
  Hash hash_{};
};

/// The accounts that a block touches, kept apart until all of it has passed.
class Draft {
 public:
  explicit Draft(Accounts& accounts) : accounts_(&accounts) {}

  [[nodiscard]] std::optional<Fault> transfer(const Address& from, const Address& to,
                                              const TransactionView& transaction) {
    Account* sender = find(from);
    if (sender == nullptr) {
      return Fault::unknown_sender;
    }
    if (transaction.nonce != sender->nonce) {
      return Fault::wrong_nonce;
    }
    if (transaction.amount > sender->balance) {
      return Fault::overdraft;
    }
    sender->balance -= transaction.amount;
    ++sender->nonce;
    Account* known = find(to);
    Account& recipient = known != nullptr ? *known : touched_[to];
    if (transaction.amount > std::numeric_limits<std::uint64_t>::max() - recipient.balance) {
      return Fault::overflow;
    }
    recipient.balance += transaction.amount;
    return std::nullopt;
  }

  /// It allocates nothing, so it cannot stop halfway.
  void commit() {
    accounts_->merge(touched_);  // Moves the new accounts, and leaves the others.
    for (const auto& [address, account] : touched_) {
      accounts_->at(address) = account;
    }
  }

 private:
  Account* find(const Address& address) {
    if (const auto touched = touched_.find(address); touched != touched_.end()) {
      return &touched->second;
    }
    const auto old = accounts_->find(address);
    return old == accounts_->end() ? nullptr : &touched_.insert(*old).first->second;
  }

  Accounts* accounts_;
  Accounts touched_;
};

}  // namespace

std::string to_string(const Rejection& rejection) {
  constexpr auto kCauses = std::to_array<std::string_view>(
      {"the bytes are not exactly one block", "the block's parent is not the tip",
       "the block's height does not follow the tip's", "the block's hash is not that of its bytes",
       "its key does not match the sender's address", "the sender has no stored key",
       "its signature is not the sender's", "the sender has no account",
       "its nonce is not the sender's next", "it spends more than the sender has",
       "the recipient's balance would overflow"});
  const std::string_view cause = kCauses.at(static_cast<std::size_t>(rejection.fault));
  return rejection.transaction ? fmt::format("transaction {}: {}", *rejection.transaction, cause)
                               : std::string(cause);
}

Node::Node(const Rules& rules, std::span<const Allocation> genesis) : rules_(rules) {
  for (const auto& [key, balance] : genesis) {
    const Address address = address_of(key);
    if (!state_.accounts.emplace(address, Account{.balance = balance}).second) {
      throw InputError(
          fmt::format("{}: two of the first accounts have the same key; each needs its own",
                      rules.signer().info().scheme.name));
    }
    if (rules.key() == KeyMode::stored) {
      state_.keys.emplace(address, Bytes(key.begin(), key.end()));
    }
    if (rules.verify() == VerifyMode::prepared) {
      prepared_.emplace(address, rules.signer().prepare(key));
    }
  }
}

const VerifyingKey* Node::prepared_key(const Address& address) const {
  const auto found = prepared_.find(address);
  return found == prepared_.end() ? nullptr : found->second.get();
}

Header Node::next_header(std::uint64_t timestamp) const {
  return {.height = state_.height + 1, .parent = state_.tip, .timestamp = timestamp};
}

Validation Node::append(ByteView block, int threads) {
  measure::MonotonicClock clock;
  measure::Stopwatch watch(clock);
  const std::optional<BlockView> view = decode_block(rules_, block);
  if (!view) {
    return {Rejection{Fault::malformed}};
  }
  if (view->header.parent != state_.tip) {
    return {Rejection{Fault::wrong_parent}};
  }
  if (view->header.height != std::uint64_t{state_.height} + 1) {
    return {Rejection{Fault::wrong_height}};
  }
  Inspection inspection(rules_, *this, block, *view);
  Phases phases{.decode_s = watch.lap_s()};

  inspection.run(static_cast<std::size_t>(std::max(threads, 1)), phases);
  if (inspection.hash() != view->hash) {
    return {Rejection{Fault::wrong_hash}};
  }

  watch.lap_s();
  Draft draft(state_.accounts);
  for (std::size_t i = 0; i < view->transactions.size(); ++i) {
    const SignatureJob& job = inspection.job(i);
    const std::optional<Fault> fault =
        job.fault ? job.fault
                  : draft.transfer(job.sender, inspection.recipient(i), view->transactions[i]);
    if (fault) {
      return {Rejection{*fault, i}};
    }
  }
  draft.commit();
  state_.height = view->header.height;
  state_.tip = view->hash;
  phases.state_s = watch.lap_s();
  return {.phases = phases};
}

}  // namespace pqledger::chain
