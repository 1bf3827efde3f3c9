#pragma once

#include <string>

#include "command.hpp"
#include "document/document.hpp"

namespace pqledger::cli {

/// The path of `name` in `folder`.
[[nodiscard]] std::string inside(const std::string& folder, const std::string& name);

/// `--out DIR` of a command that writes one page: `NAME.html`, beside its figures as SVG.
class Page {
 public:
  [[nodiscard]] static Options option(const std::string& name);

  /// Creates the folder and checks that the page can be written, so make it before any long work.
  /// Throws InputError.
  Page(const Arguments& arguments, std::string name);

  /// Writes the page and every figure in it. Returns what to tell the user, or nothing without
  /// `--out`. Throws Error.
  [[nodiscard]] std::string write(const document::Document& document) const;

  /// Writes them, prints the result in `--format` as the command `name`, and says where they are.
  /// The title and subtitle are for the page alone.
  void publish(const Arguments& arguments, document::Document document) const;

 private:
  [[nodiscard]] bool is_wanted() const { return !folder_.empty(); }
  [[nodiscard]] std::string path() const { return inside(folder_, name_ + ".html"); }

  std::string folder_;
  std::string name_;
};

}  // namespace pqledger::cli
