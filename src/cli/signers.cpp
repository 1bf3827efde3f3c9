#include "signers.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "options.hpp"
#include "providers/provider.hpp"

namespace pqledger::cli {

Signers open_signers(const Arguments& arguments, const char* fallback,
                     std::vector<std::string>& warnings) {
  Signers signers;
  std::vector<std::string> absent;
  for (const catalogue::Request& request :
       providers::expand(named_or(read_selection(arguments), fallback))) {
    std::shared_ptr<const Signer> signer =
        request.by_name ? providers::open(request.scheme, request.provider)
                        : providers::try_open(request.scheme, request.provider);
    if (!signer) {
      absent.push_back(request.text());
    } else if (std::ranges::none_of(signers, [&](const auto& other) {
                 return other->info().scheme.name == signer->info().scheme.name &&
                        other->info().provider == signer->info().provider;
               })) {
      signers.push_back(std::move(signer));
    }
  }
  if (signers.empty()) {
    throw InputError(
        fmt::format("nothing here implements {}; see `pqledger schemes`", in_few_words(absent)));
  }
  if (!absent.empty()) {
    warnings.push_back("left out, for want of an implementation here: " + in_few_words(absent));
  }
  return signers;
}

}  // namespace pqledger::cli
