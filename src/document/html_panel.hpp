#pragma once

#include <string>
#include <string_view>

#include "document/document.hpp"

/// The what-if panel: its form, its data and the one script that a page may have.
namespace pqledger::document {

[[nodiscard]] std::string panel_element(const WhatIf& panel);

/// The directive of a Content-Security-Policy that allows the panel's script, by its hash.
[[nodiscard]] std::string_view panel_policy();

[[nodiscard]] std::string_view panel_style();

}  // namespace pqledger::document
