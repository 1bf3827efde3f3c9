#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace pqledger::providers {

/// A shared library that need not be installed. It stays loaded until exit.
class OptionalLibrary {
 public:
  /// What its errors say. The texts must last as long as the object.
  struct Names {
    std::string_view library;
    std::string_view variable;  ///< The environment variable that gives its path.
    std::string_view remedy;
  };

  /// Loads `path`, or if that is empty the first of `files` that the system has. Throws InputError.
  OptionalLibrary(const Names& names, const std::string& path,
                  std::initializer_list<const char*> files);

  /// Throws InputError if there is no such symbol.
  template <typename Type>
  [[nodiscard]] Type* find(const char* symbol) const {
    return reinterpret_cast<Type*>(address_of(symbol));
  }

 private:
  [[nodiscard]] void* address_of(const char* symbol) const;

  Names names_;
  void* handle_;
};

}  // namespace pqledger::providers
