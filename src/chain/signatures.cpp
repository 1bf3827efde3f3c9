#include "signatures.hpp"

namespace pqledger::chain {

void check_signatures(const Rules& rules, std::span<SignatureJob> jobs) {
  const Signer& signer = rules.signer();
  const bool recovers = rules.key() == KeyMode::recovered;
  Bytes recovered(recovers ? rules.key_bytes() : 0);
  for (SignatureJob& job : jobs) {
    if (job.fault) {
      continue;
    }
    // Recovery cannot tell another key's signature from a damaged one.
    const bool valid = recovers ? signer.recover(job.message, {}, job.signature, recovered) &&
                                      address_of(recovered) == job.sender
                                : signer.verify(job.key, job.message, {}, job.signature);
    if (!valid) {
      job.fault = Fault::bad_signature;
    }
  }
}

}  // namespace pqledger::chain
