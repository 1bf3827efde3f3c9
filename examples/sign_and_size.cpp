// Signs some messages, verifies them as a batch, and says what the scheme does to a ledger.
// Usage: sign_and_size [SCHEME [LEDGER]]

#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>
#include <vector>

#include <pqledger/capacity.hpp>
#include <pqledger/catalogue.hpp>
#include <pqledger/signer.hpp>

namespace {

struct Payment {
  pqledger::Bytes public_key;
  pqledger::Bytes message;
  pqledger::Bytes signature;
};

/// Signs under a fresh key.
Payment pay(const pqledger::Signer& signer, const pqledger::Bytes& message) {
  const pqledger::Scheme& scheme = signer.info().scheme;
  pqledger::Bytes public_key(static_cast<std::size_t>(scheme.public_key_bytes));
  pqledger::Bytes secret_key(static_cast<std::size_t>(scheme.secret_key_bytes.value()));
  signer.generate(/*seed=*/{}, public_key, secret_key);

  pqledger::Bytes signature(static_cast<std::size_t>(scheme.signature_bytes));
  signature.resize(
      signer.load(secret_key)->sign(message, /*context=*/{}, /*randomness=*/{}, signature));
  return {public_key, message, signature};
}

void verify_a_batch(const pqledger::Signer& signer) {
  std::vector<Payment> payments(16);
  std::uint8_t number = 0;
  for (Payment& payment : payments) {
    payment = pay(signer, pqledger::Bytes(32, number++));
  }
  payments[5].message[0] ^= 1U;  // A forgery.

  std::vector<pqledger::SignedMessage> batch;
  batch.reserve(payments.size());
  for (const Payment& payment : payments) {
    batch.push_back({payment.public_key, payment.message, /*context=*/{}, payment.signature});
  }
  const std::vector<bool> verdicts = signer.verify_batch(batch);
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (!verdicts[i]) {
      std::cout << "Payment " << i << " of " << verdicts.size() << " is forged.\n";
    }
  }
}

void size_a_block(const pqledger::Scheme& scheme, const pqledger::Ledger& ledger) {
  // Sizes alone give the ceiling of block space. With timings, as from paper_costs(), the result
  // also has that of verification.
  std::vector<pqledger::Costs> schemes(1);
  schemes[0].scheme = scheme;
  const pqledger::Capacity result =
      pqledger::capacity(schemes, pqledger::find_scheme(ledger.baseline), ledger).front();
  std::cout << scheme.name << " on " << ledger.name << ": " << result.tx_bytes
            << " bytes a transaction, " << result.tx_per_block << " a block, "
            << result.capacity_tps << " a second.\n";
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const auto signer = pqledger::open_signer(argc > 1 ? argv[1] : "ML-DSA-44");
    verify_a_batch(*signer);
    size_a_block(signer->info().scheme, pqledger::load_ledger(argc > 2 ? argv[2] : "reference"));
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
