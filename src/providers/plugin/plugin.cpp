#include "providers/plugin.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "adapters.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "plugin/library.hpp"
#include "plugin/self_test.hpp"
#include "verifying_key.hpp"

namespace pqledger::providers {
namespace plugin {
namespace {

struct Loaded {
  Library library;
  std::mutex* mutex;  ///< One a file, whichever manifests name it.

  [[nodiscard]] bool verify(ByteView public_key, ByteView message, ByteView context,
                            ByteView signature) const;
};

struct Plugins {
  std::deque<Loaded> loaded;
  std::map<void*, std::mutex> mutexes;
};

Plugins& plugins() {
  static Plugins all;
  return all;
}

/// Surrounds one call into a library.
class Call {
 public:
  explicit Call(const Loaded& loaded, ByteView given = {})
      : manifest_(&loaded.library.manifest()),
        lock_(*loaded.mutex, std::defer_lock),
        draws_(loaded.library.generator(), given) {
    if (!manifest_->known_answers) {
      require_none(manifest_->entry.scheme, "seed or randomness", given);
    }
    if (!manifest_->thread_safe) {
      lock_.lock();  // A few nanoseconds when no other thread holds it.
    }
  }

  void require_good_draws() const {
    if (draws_.failed()) {
      throw Error("the operating system gave no random bytes");
    }
    if (!draws_.exact()) {
      throw InputError(fmt::format("{}: the seed or randomness has the wrong length",
                                   manifest_->entry.scheme.name));
    }
  }

 private:
  const Manifest* manifest_;
  std::unique_lock<std::mutex> lock_;
  Draws draws_;
};

bool Loaded::verify(ByteView public_key, ByteView message, ByteView context,
                    ByteView signature) const {
  const Call call(*this);
  return library.verify(public_key, message, context, signature);
}

class PluginKey : public SigningKey {
 public:
  PluginKey(const Loaded& loaded, ByteView bytes)
      : loaded_(&loaded), bytes_(bytes.begin(), bytes.end()) {}

  [[nodiscard]] std::size_t sign(ByteView message, ByteView context, ByteView randomness,
                                 MutableBytes signature) const override {
    const Manifest& manifest = loaded_->library.manifest();
    if (manifest.style != Style::detached_context) {
      require_none(manifest.entry.scheme, "context", context);
    }
    require_context(manifest.entry.scheme, context);
    require_signature_room(manifest.entry.scheme, signature);
    const Call call(*loaded_, randomness);
    const std::size_t length = loaded_->library.sign(signature, message, context, bytes_);
    call.require_good_draws();
    return length;
  }

 private:
  const Loaded* loaded_;
  Bytes bytes_;
};

class PluginSigner : public Signer {
 public:
  PluginSigner(Info details, const Loaded& loaded) : Signer(std::move(details)), loaded_(&loaded) {}

  void generate(ByteView seed, MutableBytes public_key, MutableBytes secret_key) const override {
    require_key_room(info().scheme, public_key, secret_key);
    const Call call(*loaded_, seed);
    if (const int status = loaded_->library.keypair(public_key, secret_key); status != 0) {
      throw Error(fmt::format("{}: {} returned {}", info().scheme.name,
                              loaded_->library.manifest().keypair, status));
    }
    call.require_good_draws();
  }

  [[nodiscard]] std::unique_ptr<SigningKey> load(ByteView secret_key) const override {
    require_secret_key(info().scheme, secret_key);
    return std::make_unique<PluginKey>(*loaded_, secret_key);
  }

  [[nodiscard]] bool verify(ByteView public_key, ByteView message, ByteView context,
                            ByteView signature) const override {
    return loaded_->verify(public_key, message, context, signature);
  }

  [[nodiscard]] std::unique_ptr<VerifyingKey> prepare(ByteView public_key) const override {
    return encoded_key(info().scheme, loaded_, public_key);
  }

 private:
  const Loaded* loaded_;
};

/// All the manifests that give one provider name.
class PluginProvider : public Provider {
 public:
  explicit PluginProvider(const Manifest& first) : name_(first.provider), version_(first.version) {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] std::string version() const override { return version_; }

  [[nodiscard]] std::unique_ptr<Signer> open(const Scheme& scheme) const override {
    for (const Loaded& loaded : plugins().loaded) {
      const Manifest& manifest = loaded.library.manifest();
      if (manifest.provider == name_ && manifest.entry.scheme.name == scheme.name &&
          catalogue::same_sizes(manifest.entry.scheme, scheme)) {
        return std::make_unique<PluginSigner>(
            Signer::Info{.scheme = scheme,
                         .provider = name_,
                         .provider_version = version_,
                         .reproduces_known_answers = manifest.known_answers},
            loaded);
      }
    }
    return nullptr;
  }

 private:
  std::string name_;
  std::string version_;
};

/// Whether an earlier manifest has made the provider. Throws if this one cannot join or make it.
bool joins_provider(const Manifest& manifest, const Fields& root) {
  bool joins = false;
  for (const Loaded& loaded : plugins().loaded) {
    const Manifest& earlier = loaded.library.manifest();
    if (earlier.provider != manifest.provider) {
      continue;
    }
    joins = true;
    if (earlier.entry.scheme.name == manifest.entry.scheme.name) {
      root.fail("provider", fmt::format("{}@{} is already loaded; use another provider name",
                                        earlier.entry.scheme.name, earlier.provider));
    }
    if (earlier.version != manifest.version) {
      root.fail("version", fmt::format("{} is already loaded as version {}; use another provider "
                                       "name for another version",
                                       earlier.provider, earlier.version));
    }
  }
  const std::string key = name_key(manifest.provider);
  if (!joins && (key == "all" || std::ranges::count(provider_names(), key, name_key) > 0)) {
    root.fail("provider", fmt::format("the name '{}' is taken; choose another", manifest.provider));
  }
  return joins;
}

}  // namespace
}  // namespace plugin

void load_plugin(const std::string& manifest_path) {
  const Tree toml = read_toml(manifest_path);
  const Fields root(toml, manifest_path);
  const plugin::Manifest manifest = plugin::read_manifest(root, manifest_path);
  const bool joins = plugin::joins_provider(manifest, root);
  if (const std::string problem = plugin::self_test(manifest); !problem.empty()) {
    root.fail("library", "the self-test failed: " + problem);
  }
  plugin::Library library(manifest);
  if (!joins) {
    add_provider(std::make_unique<plugin::PluginProvider>(manifest));
  }
  std::mutex& mutex = plugin::plugins().mutexes[library.handle()];
  plugin::plugins().loaded.push_back({std::move(library), &mutex});
  catalogue::Catalogue::shared().put(manifest.entry);
}

std::string plugin_schemes() {
  std::vector<std::string> names;
  for (const plugin::Loaded& loaded : plugin::plugins().loaded) {
    const plugin::Manifest& manifest = loaded.library.manifest();
    names.push_back(manifest.entry.scheme.name + "@" + manifest.provider);
  }
  return join(names, ",");
}

}  // namespace pqledger::providers
