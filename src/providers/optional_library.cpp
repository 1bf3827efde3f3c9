#include "optional_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "io/line_reader.hpp"
#include "pqledger/error.hpp"

namespace pqledger::providers {
namespace {

void* open_optional(const OptionalLibrary::Names& names, const std::string& path,
                    std::initializer_list<const char*> files) {
  constexpr int kMode = RTLD_NOW | RTLD_LOCAL;
  if (path.empty()) {
    for (const char* file : files) {
      if (void* handle = dlopen(file, kMode)) {
        return handle;
      }
    }
    throw InputError(fmt::format("{} is not installed; {}", names.library, names.remedy));
  }
  if (void* handle = dlopen(path.c_str(), kMode)) {
    return handle;
  }
  // The loader's message starts with the whole path, which a shared result must not hold.
  const char* message = dlerror();
  throw InputError(fmt::format("cannot load {}: {}; {}", names.variable,
                               file_label(message == nullptr ? path : message), names.remedy));
}

}  // namespace

OptionalLibrary::OptionalLibrary(const Names& names, const std::string& path,
                                 std::initializer_list<const char*> files)
    : names_(names), handle_(open_optional(names, path, files)) {}

void* OptionalLibrary::address_of(const char* symbol) const {
  void* address = dlsym(handle_, symbol);
  if (address == nullptr) {
    throw InputError(fmt::format("the library loaded as {} has no {}; {}", names_.library, symbol,
                                 names_.remedy));
  }
  return address;
}

}  // namespace pqledger::providers
