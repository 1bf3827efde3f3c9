#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/tree.hpp"
#include "pqledger/error.hpp"

namespace pqledger {

/// Typed access to one object of a Tree, which must outlive it. A missing key, a wrong type or a
/// value out of range throws an InputError that names the file, the line and the key.
class Fields {
 public:
  Fields(const Tree& tree, std::string file);

  /// False for a missing key and for null.
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> keys() const;

  [[nodiscard]] const Tree& at(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] std::string text_or(std::string_view key, std::string fallback) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] double positive(std::string_view key) const;
  [[nodiscard]] std::int64_t integer(std::string_view key, std::int64_t least,
                                     std::int64_t most) const;
  [[nodiscard]] std::optional<std::int64_t> optional_integer(std::string_view key,
                                                             std::int64_t least,
                                                             std::int64_t most) const;
  [[nodiscard]] Fields object(std::string_view key) const;

  [[nodiscard]] std::vector<Fields> objects(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
  /// Numbers that are not negative.
  [[nodiscard]] std::vector<double> magnitudes(std::string_view key) const;

  /// Gives a text or a number to `parse`, and adds the place to an InputError from it.
  template <typename Parse>
  [[nodiscard]] auto parsed(std::string_view key, Parse parse) const {
    const std::string value = scalar(key);
    try {
      return parse(value);
    } catch (const InputError& error) {
      fail(key, error.what());
    }
  }

  /// Refuses any other key, suggesting the nearest.
  void allow_only(const std::vector<std::string_view>& known) const;

  [[noreturn]] void fail(std::string_view key, std::string_view cause) const;

 private:
  [[nodiscard]] const Tree* find(std::string_view key) const;
  [[nodiscard]] std::string scalar(std::string_view key) const;
  template <typename T>
  const T& as(const Tree& tree, std::string_view key, std::string_view kind) const;

  const Tree::Object* members_;
  std::size_t line_;
  std::string file_;
};

}  // namespace pqledger
