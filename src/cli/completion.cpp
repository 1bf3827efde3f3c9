#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "candidates.hpp"
#include "manual.hpp"

namespace pqledger::cli {
namespace {

// It uses nothing of the bash-completion package, so that it also works when it is sourced alone.
constexpr std::string_view kBashFunction = R"sh(
_pqledger() {
  local current=$2 previous words='' paths='' list='' options='' head='' word first=$COMP_CWORD
  # Bash splits NAME@provider and --option=value at the sign, but keeps an @ in the current word.
  while ((first > 2)) && [[ ${COMP_WORDS[first]} == @ || ${COMP_WORDS[first - 1]} == @ ]]; do
    ((first--))
  done
  previous=${COMP_WORDS[first - 1]}
  if [[ ${COMP_WORDS[first]} == = ]]; then
    current=${current#=}
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[first - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    words="$_pqledger_commands help"
    [[ $current != -* ]] || words='--help --version'
  elif [[ ${COMP_WORDS[1]} == help ]]; then
    ((COMP_CWORD > 2)) || words=$_pqledger_commands
  elif [[ $previous == *[\<\>] ]]; then
    paths='file'
  elif ! _pqledger_value "${COMP_WORDS[1]}" "$previous"; then
    _pqledger_command "${COMP_WORDS[1]}"
    if [[ $current == -* || -z $words$paths ]]; then
      words=$options paths=''
    fi
  fi

  if [[ $list && $current == *,* ]]; then
    head=${current%,*}, current=${current##*,}
  fi
  if [[ $words && ! $paths && $current == *@* ]]; then
    head+=${current%@*}@ current=${current##*@} words=$_pqledger_providers
  fi
  COMPREPLY=()
  local IFS=' '
  for word in $words; do
    [[ ${word,,} != "${current,,}"* ]] || COMPREPLY+=("$head$word")
  done
  if [[ $paths ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -A "$paths" -- "$current")
  fi
}
complete -F _pqledger pqledger
)sh";

constexpr std::string_view kZshFunction = R"sh(#compdef pqledger
# Written by `pqledger manual zsh`.

_pqledger_words() {{
  local expl
  _wanted values expl value compadd -M 'm:{{a-zA-Z}}={{A-Za-z}}' -- "${{names[@]}}"
}}

# Takes `none`, `files`, `folders` or `list`, and then the words to offer.
_pqledger_offer() {{
  local kind=$1 result=1
  local -a names=("${{@:2}}")
  [[ $kind == list ]] && compset -P '*,'
  [[ $kind == (list|none) ]] && compset -P '*@' && names=({})
  _pqledger_words && result=0
  case $kind in
    files) _files && result=0 ;;
    folders) _files -/ && result=0 ;;
  esac
  return result
}}

_pqledger() {{
  local -a subcommands=(
{}  )
  if ((CURRENT == 2)) && [[ $PREFIX == -* ]]; then
    compadd -- --help --version
    return
  elif ((CURRENT == 2)) || [[ $CURRENT == 3 && $words[2] == help ]]; then
    _describe command subcommands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}

if [[ $funcstack[1] == _pqledger ]]; then
  _pqledger "$@"
else
  compdef _pqledger pqledger
fi
)sh";

std::string bash_assignments(const Candidates& candidates) {
  std::string text = fmt::format("words='{}'", join(candidates.words, " "));
  if (candidates.paths != Candidates::Paths::none) {
    text += candidates.paths == Candidates::Paths::files ? " paths='file'" : " paths='directory'";
  }
  return candidates.is_list ? text + " list=yes" : text;
}

/// For use between single quotes, with a backslash before each of `special`.
std::string zsh_escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '\'') {
      escaped += R"('\'')";
      continue;
    }
    if (special.find(letter) != std::string_view::npos) {
      escaped += '\\';
    }
    escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

/// The `:message:action` that ends a specification of _arguments.
std::string zsh_action(const std::string& label, const Candidates& candidates) {
  std::string_view kind = candidates.is_list ? "list" : "none";
  if (candidates.paths != Candidates::Paths::none) {
    kind = candidates.paths == Candidates::Paths::files ? "files" : "folders";
  } else if (candidates.words.empty()) {
    return fmt::format(":{}: ", zsh_escaped(label, ":"));
  }
  // The leading space keeps _arguments from adding options of its own to the call.
  return fmt::format(":{}: _pqledger_offer {} {}", zsh_escaped(label, ":"), kind,
                     join(candidates.words, " "));
}

std::string zsh_case(const Command& command) {
  std::vector<std::string> lines{"_arguments -S", "'(- *)--help[List the options]'"};
  for (const Option& option : command.options) {
    const bool is_switch = option.value.empty();
    lines.push_back(
        fmt::format("'{}{}{}[{}]{}'", option.repeatable ? "*" : "", option.name,
                    is_switch ? "" : "=", zsh_escaped(option.help, "[]:\\"),
                    is_switch ? "" : zsh_action(option.value, value_candidates(option))));
  }
  if (command.files) {
    lines.push_back("'*" + zsh_action(command.files->name, argument_candidates(command)) + "'");
  }
  return fmt::format("    {}) {} ;;\n", command.name, join(lines, " \\\n      "));
}

}  // namespace

std::string bash_completion(const std::vector<Command>& commands) {
  std::vector<std::string> names;
  std::string command_cases;
  std::map<std::string, std::vector<std::string>> places;  // By what is offered in them.
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::string options = "--help";
    for (const Option& option : command.options) {
      options += " " + option.name;
      if (!option.value.empty()) {
        places[bash_assignments(value_candidates(option))].push_back(command.name + option.name);
      }
    }
    command_cases += fmt::format("    {}) options='{}' {} ;;\n", command.name, options,
                                 bash_assignments(argument_candidates(command)));
  }
  std::string value_cases;
  for (const auto& [assignments, patterns] : places) {
    value_cases += fmt::format("    {})\n      {} ;;\n", join(patterns, " | "), assignments);
  }
  return fmt::format(
      "# Written by `pqledger manual bash`.\n\n_pqledger_commands='{}'\n"
      "_pqledger_providers='{}'\n\n"
      "_pqledger_command() {{\n  case $1 in\n{}  esac\n}}\n\n"
      "# Fails unless the second word is an option of that command, and takes a value.\n"
      "_pqledger_value() {{\n  case $1$2 in\n{}    *) return 1 ;;\n  esac\n}}\n{}",
      join(names, " "), join(provider_candidates(), " "), command_cases, value_cases,
      kBashFunction);
}

std::string zsh_completion(const std::vector<Command>& commands) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += fmt::format("    '{}:{}'\n", command.name, zsh_escaped(command.summary, "\\"));
    cases += zsh_case(command);
  }
  return fmt::format(kZshFunction, join(provider_candidates(), " "), summaries, cases);
}

}  // namespace pqledger::cli
