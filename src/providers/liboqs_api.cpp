#include "liboqs_api.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "optional_library.hpp"
#include "pqledger/error.hpp"

namespace pqledger::providers::liboqs {
namespace {

constexpr auto kKnownReleases =
    std::to_array<std::string_view>({"0.13.", "0.14.", "0.15.", "0.16."});

constexpr std::string_view kRemedy =
    "build liboqs 0.16 as a shared library "
    "(https://github.com/open-quantum-safe/liboqs#quickstart) "
    "and install it, or set PQLEDGER_LIBOQS to the path of liboqs.so";

template <typename Function>
void bind(const OptionalLibrary& library, const char* symbol, Function*& function) {
  function = library.find<Function>(symbol);
}

}  // namespace

Api load(const std::string& path) {
  const OptionalLibrary library({"liboqs", "PQLEDGER_LIBOQS", kRemedy}, path,
                                {"liboqs.so.9", "liboqs.so", "liboqs.so.8", "liboqs.so.7"});
  Api api{.version = library.find<const char*()>("OQS_version")()};
  if (std::ranges::none_of(kKnownReleases, [&](std::string_view release) {
        return api.version.starts_with(release);
      })) {
    throw InputError(fmt::format(
        "liboqs {} is not supported, as only the structures of 0.13 to 0.16 are known; {}",
        api.version, kRemedy));
  }
  bind(library, "OQS_SIG_alg_count", api.count);
  bind(library, "OQS_SIG_alg_identifier", api.identifier);
  bind(library, "OQS_SIG_new", api.create);
  bind(library, "OQS_SIG_free", api.destroy);
  bind(library, "OQS_SIG_keypair", api.keypair);
  bind(library, "OQS_SIG_sign", api.sign);
  bind(library, "OQS_SIG_sign_with_ctx_str", api.sign_with_context);
  bind(library, "OQS_SIG_verify", api.verify);
  bind(library, "OQS_SIG_verify_with_ctx_str", api.verify_with_context);
  bind(library, "OQS_randombytes_custom_algorithm", api.set_generator);
  library.find<void()>("OQS_init")();
  return api;
}

}  // namespace pqledger::providers::liboqs
