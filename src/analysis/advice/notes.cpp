#include <algorithm>
#include <array>
#include <string_view>

#include "analysis/advising.hpp"
#include "base/text.hpp"
#include "io/fields.hpp"

namespace pqledger::analysis::advising {
namespace {

constexpr std::string_view kNotesToml =
#include "advice.toml.inc"
    ;

constexpr std::array kTopics{"floating point", "state", "key derivation", "threshold custody"};

std::vector<Note> read_notes() {
  const Tree toml = parse_toml(kNotesToml, "advice.toml");
  std::vector<Note> notes;
  for (const Fields& note : Fields(toml, "advice.toml").objects("note")) {
    note.allow_only({"topic", "families", "drawback", "text", "credit", "sources", "as_of"});
    notes.push_back({note.text("topic"), note.texts("families"), note.text_or("drawback", ""),
                     note.text("text"), note.text("credit"), note.texts("sources"),
                     note.text("as_of")});
  }
  return notes;
}

}  // namespace

bool Note::covers(const Scheme& scheme) const {
  return std::ranges::any_of(parts_of(scheme), [&](const Scheme& part) {
    return std::ranges::count(families, part.family) > 0;
  });
}

const std::vector<Note>& family_notes() {
  static const std::vector<Note> notes = read_notes();
  return notes;
}

std::vector<std::string> drawbacks_of(const Scheme& scheme) {
  std::vector<std::string> drawbacks;
  std::vector<std::string> open(kTopics.begin(), kTopics.end());
  for (const Note& note : family_notes()) {
    if (note.covers(scheme)) {
      std::erase(open, note.topic);
      if (!note.drawback.empty()) {
        drawbacks.push_back(note.drawback);
      }
    }
  }
  if (!open.empty()) {
    drawbacks.push_back("nothing is on record here about " + in_words(open, "or"));
  }
  return drawbacks;
}

}  // namespace pqledger::analysis::advising
