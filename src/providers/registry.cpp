#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>

#include <fmt/core.h>
#include <gmp.h>

#include "adapters.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "bls.hpp"
#include "catalogue/catalogue.hpp"
#include "providers/provider.hpp"

namespace pqledger::providers {
namespace {

constexpr auto kNames = std::to_array<std::string_view>(
    {"secp256k1", "sodium", "builtin", "portable", "openssl", "liboqs", "blst"});

std::unique_ptr<Provider> make(std::string_view name) {
  if (name == "secp256k1") {
    return make_secp256k1();
  }
  if (name == "sodium") {
    return make_sodium();
  }
  if (name == "openssl") {
    return make_openssl();
  }
  if (name == "liboqs") {
    const char* path = std::getenv("PQLEDGER_LIBOQS");
    return make_liboqs(path == nullptr ? "" : path);
  }
  if (name == "blst") {
    const char* path = std::getenv("PQLEDGER_BLST");
    return make_blst(path == nullptr ? "" : path);
  }
  return make_builtin(std::string(name),
                      name == "builtin" ? crypto::Backend::best() : crypto::Backend{});
}

struct Registry {
  std::mutex mutex;
  std::vector<std::string> names{kNames.begin(), kNames.end()};
  std::map<std::string, std::unique_ptr<Provider>> loaded;
};

Registry& registry() {
  static Registry all;
  return all;
}

/// A hybrid's two schemes; none for any other.
std::vector<Scheme> parts_of(const Scheme& scheme) {
  const auto& known = catalogue::Catalogue::shared();
  std::vector<Scheme> parts;
  if (const catalogue::Entry* entry = known.find(scheme.name)) {
    for (const std::string& part : entry->parts) {
      parts.push_back(known.at(part).scheme);
    }
  }
  return parts;
}

/// Callers size their buffers from the scheme that they asked for.
std::unique_ptr<Signer> open_from(const Provider& library, const Scheme& scheme) {
  auto signer = library.open(scheme);
  return signer && catalogue::same_sizes(signer->info().scheme, scheme) ? std::move(signer)
                                                                        : nullptr;
}

std::unique_ptr<Signer> open_whole(const Scheme& scheme, std::string_view provider_name) {
  if (!provider_name.empty()) {
    const Provider& named = provider(provider_name);
    if (!named.problem().empty()) {
      throw InputError(named.problem());
    }
    return open_from(named, scheme);
  }
  for (const std::string& name : preference_for(scheme, crypto::Backend::best())) {
    if (auto signer = open_from(provider(name), scheme)) {
      return signer;
    }
  }
  return nullptr;
}

std::unique_ptr<Signer> open_parts(const Scheme& scheme, const std::vector<Scheme>& parts,
                                   std::string_view provider_name) {
  const std::vector<std::string> names = split(provider_name, '+');
  if (names.size() > 2) {
    throw InputError(fmt::format("{} has two parts; name one provider or two", scheme.name));
  }
  auto first = open_whole(parts[0], names.front());
  auto second = open_whole(parts[1], names.back());
  if (names.size() == 1 && first && !second) {
    second = open_whole(parts[1], "");
  } else if (names.size() == 1 && second && !first) {
    first = open_whole(parts[0], "");
  }
  return make_hybrid(scheme, std::move(first), std::move(second));
}

void refuse_if_resized(const Scheme& scheme) {
  const catalogue::Entry* entry = catalogue::Catalogue::shared().find(scheme.name);
  if (entry != nullptr && !entry->resized_in.empty() && providers_of(scheme).empty()) {
    throw InputError(fmt::format(
        "{} changes the sizes of {}, so no provider has it; give your variant a name of its own",
        entry->resized_in, scheme.name));
  }
}

bool has_kernels(const Scheme& scheme, crypto::Backend backend) {
  if (is_bls(scheme)) {
    return crypto::bls12_381::uses_adx(backend);
  }
  return backend.avx2 || (backend.sha_ni && scheme.name.starts_with("SLH-DSA-SHA2"));
}

}  // namespace

std::vector<std::string> preference_for(const Scheme& scheme, crypto::Backend backend) {
  std::vector<std::string> names = provider_names();
  if (!has_kernels(scheme, backend)) {
    std::ranges::stable_partition(
        std::ranges::find(names, "builtin"), names.end(),
        [](const std::string& name) { return name == "liboqs" || name == "blst"; });
  }
  return names;
}

std::vector<std::string> provider_names() {
  const std::scoped_lock lock(registry().mutex);
  return registry().names;
}

void add_provider(std::unique_ptr<Provider> added) {
  const std::scoped_lock lock(registry().mutex);
  const std::string name = added->name();
  if (name.find('+') != std::string::npos) {
    throw InputError(fmt::format(
        "the provider name '{}' has a '+', which joins a hybrid's; choose another", name));
  }
  if (name_key(name) == catalogue::kAllProviders ||
      std::ranges::count(registry().names, name_key(name), name_key) > 0) {
    throw InputError(fmt::format("the provider name '{}' is taken; choose another", name));
  }
  registry().names.push_back(name);
  registry().loaded[name] = std::move(added);
}

const Provider& provider(std::string_view name) {
  if (name_key(name) == catalogue::kAllProviders) {
    throw InputError("@all stands for several providers; name one here");
  }
  const std::vector<std::string> names = provider_names();
  const std::string& known =
      names.at(choose("provider", name, std::vector<std::string_view>(names.begin(), names.end())));
  const std::scoped_lock lock(registry().mutex);
  std::unique_ptr<Provider>& loaded = registry().loaded[known];
  if (!loaded) {
    loaded = make(known);
  }
  return *loaded;
}

void discover_schemes() {
  static std::once_flag once;
  std::call_once(once, [] {
    auto& known = catalogue::Catalogue::shared();
    for (catalogue::Entry& entry : provider("liboqs").entries()) {
      if (known.find(entry.scheme.name) == nullptr) {
        known.put(std::move(entry));
      }
    }
  });
}

std::unique_ptr<Signer> try_open(const Scheme& scheme, std::string_view provider_name) {
  const std::vector<Scheme> parts = parts_of(scheme);
  return parts.empty() ? open_whole(scheme, provider_name)
                       : open_parts(scheme, parts, provider_name);
}

std::unique_ptr<Signer> open(const Scheme& scheme, std::string_view provider_name) {
  if (auto signer = try_open(scheme, provider_name)) {
    return signer;
  }
  const std::vector<Scheme> parts = parts_of(scheme);
  refuse_if_resized(scheme);
  std::ranges::for_each(parts, refuse_if_resized);
  const std::vector<std::string> others = providers_of(scheme);
  if (others.empty()) {
    throw InputError(
        fmt::format("no provider here has {}; `pqledger schemes` shows what can be measured, and "
                    "`pqledger capacity` works from sizes alone",
                    scheme.name));
  }
  const std::string asked =
      parts.empty() ? provider(provider_name).name() + " " + provider(provider_name).version()
                    : std::string(provider_name);
  throw InputError(fmt::format("{} has no {}; use {}", asked, scheme.name, in_words(others, "or")));
}

std::vector<std::string> providers_of(const Scheme& scheme) {
  std::vector<std::string> names;
  for (const std::string& name : preference_for(scheme, crypto::Backend::best())) {
    const auto signer = provider(name).problem().empty() ? try_open(scheme, name) : nullptr;
    if (signer && std::ranges::count(names, signer->info().provider) == 0) {
      names.push_back(signer->info().provider);
    }
  }
  return names;
}

std::vector<catalogue::Request> expand(std::span<const catalogue::Request> requests) {
  std::vector<catalogue::Request> expanded;
  for (const catalogue::Request& request : requests) {
    std::vector<std::string> names{request.provider};
    if (name_key(request.provider) == catalogue::kAllProviders) {
      names = providers_of(request.scheme);
    }
    if (names.empty()) {
      names.emplace_back();
    }
    for (const std::string& name : names) {
      catalogue::add_request(expanded, {request.scheme, name_key(name), request.by_name});
    }
  }
  return expanded;
}

std::map<std::string, std::string> supporting_libraries() {
  return {{"openssl", provider("openssl").version()}, {"gmp", gmp_version}};
}

}  // namespace pqledger::providers

std::unique_ptr<pqledger::Signer> pqledger::open_signer(std::string_view name) {
  const auto& known = catalogue::Catalogue::shared();
  // Loading liboqs replaces its generator, which the calling program may use itself.
  if (known.find(name.substr(0, name.find('@'))) == nullptr) {
    providers::discover_schemes();
  }
  const catalogue::Request request = known.select_one(name);
  return providers::open(request.scheme, request.provider);
}
