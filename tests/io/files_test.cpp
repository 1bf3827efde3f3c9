#include <vector>

#include <zlib.h>

#include "base/units.hpp"
#include "io/fields.hpp"
#include "io/line_reader.hpp"
#include "io/output.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace pqledger {
namespace {

using ::testing::ElementsAre;
using testing::Scratch;

std::vector<std::string> lines_of(const std::string& path,
                                  TextLimits limits = {1'000'000, 100'000}) {
  LineReader reader(path, limits);
  std::vector<std::string> lines;
  while (const auto line = reader.next()) {
    lines.push_back(*line);
  }
  return lines;
}

std::string utf16(std::u16string_view text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little ? unit & 0xFF : unit >> 8);
    bytes += static_cast<char>(little ? unit >> 8 : unit & 0xFF);
  }
  return bytes;
}

std::string gzipped(const Scratch& scratch, const std::string& text) {
  gzFile file = gzopen(scratch.path("gz").c_str(), "wb");
  gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
  gzclose(file);
  return scratch.read("gz");
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) {
    all += text;
  }
  return all;
}

TEST(LineReader, EveryWayOfSavingGivesTheSameLines) {
  Scratch scratch;
  for (const std::string& content :
       {std::string("a µ\n\n🔑\n"), std::string("a µ\r\n\r\n🔑"), std::string("a µ\r\r🔑\r"),
        std::string("\uFEFFa µ\n\n🔑\n"), utf16(u"\uFEFFa µ\r\n\r\n🔑\r\n", true),
        utf16(u"\uFEFFa µ\n\n🔑", false), gzipped(scratch, "a µ\n\n🔑")}) {
    EXPECT_THAT(lines_of(scratch.write("f", content)), ElementsAre("a µ", "", "🔑"));
  }
}

TEST(LineReader, PairsThatStraddleAChunkStayWhole) {
  Scratch scratch;
  const std::string long_line(65535, 'x');
  EXPECT_THAT(lines_of(scratch.write("f", long_line + "\r\ny")), ElementsAre(long_line, "y"));
  EXPECT_THAT(
      lines_of(scratch.write("f", utf16(u"\uFEFF" + std::u16string(32766, u'x') + u"🔑", true))),
      ElementsAre(std::string(32766, 'x') + "🔑"));
}

TEST(LineReader, RefusesWhatItCannotReadOrIsPastALimit) {
  Scratch scratch;
  EXPECT_REFUSED(lines_of(scratch.path("absent")), "cannot open");
  EXPECT_REFUSED(lines_of(scratch.folder()), "directory");
  EXPECT_REFUSED(lines_of(scratch.write("f", "ok\n123456\n"), {100, 5}), ":2: the line is longer");
  const std::string bomb = gzipped(scratch, std::string(2'000'000, '\n'));
  EXPECT_REFUSED(lines_of(scratch.write("f", bomb)), "larger than the 1 MB");
  EXPECT_REFUSED(lines_of(scratch.write("f", bomb.substr(0, 100))), "cut short");
}

TEST(LineReader, RefusesGzipThatExpandsTooFarWithinTheLimitOnSize) {
  Scratch scratch;
  const std::string member = gzipped(scratch, std::string(1'000'000, 'x'));
  EXPECT_REFUSED(lines_of(scratch.write("f", repeated(member, 21)), {1U << 30U, 1U << 30U}),
                 "100 times");
}

TEST(Toml, RefusesWithTheCause) {
  Scratch scratch;
  const auto read = [&](const std::string& text) { return read_toml(scratch.write("f", text)); };
  EXPECT_REFUSED(read("\r\n"), "it is empty");
  EXPECT_REFUSED(read("name = 'Zo\xEB'\n"), "save the file as UTF-8");
  EXPECT_NO_THROW(read(repeated("a.", 31) + "a = 1"));
  EXPECT_REFUSED(read(repeated("a.", 32) + "a = 1"), "nested deeper than the 32");
  // Dotted keys within nested values would overflow the parser's stack.
  EXPECT_REFUSED(read("a = [\n" + repeated("{" + repeated("a.", 1900) + "a = [\n", 120) +
                      repeated("]}\n", 120) + "]"),
                 ":2: nested deeper");
  std::string keys;
  for (int i = 0; i < 1000; ++i) {
    keys += "k" + std::to_string(i) + " = 1\n";
  }
  EXPECT_NO_THROW(read(keys));
  EXPECT_REFUSED(read(keys + "more = 1"), "1000 keys");
}

TEST(Toml, WhatIsWrittenReadsBackTheSame) {
  const Tree::Object inner{{"a \"key\"", {std::string("µ\n\x7f\\ '")}}, {"share", {0.1}}};
  Tree::Object object{{"flag", {true}},
                      {"inner", {inner}},
                      {"list", {Tree::Array(100, Tree{std::string(100, 'x')})}},
                      {"whole", {std::int64_t{1} << 60}}};
  const std::string expected = to_json({object});
  object.push_back({"unknown", {}});
  Scratch scratch;
  EXPECT_EQ(to_json(read_toml(scratch.write("f", to_toml({object})))), expected);
}

TEST(Output, AFileIsReplacedWholeAndARunFileNever) {
  Scratch scratch;
  replace_file(scratch.write("f", "old and long"), "new");
  EXPECT_EQ(scratch.read("f"), "new");
  EXPECT_REFUSED(AppendFile(scratch.path("f")), "never overwritten");
  EXPECT_EQ(scratch.read("f"), "new");
  EXPECT_REFUSED(prepare_folder(scratch.path("f/below")), "cannot write into");
  EXPECT_REFUSED(check_replaceable(scratch.folder()), "not a plain file");
}

TEST(Fields, ErrorsNameFileLineAndKey) {
  const Tree tree = parse_toml("count = 7\nsize = \"1XB\"\ncolour = 2026-12-25\n", "f.toml");
  const Fields fields(tree, "f.toml");
  EXPECT_EQ(fields.parsed("count", parse_bytes), 7);
  EXPECT_EQ(fields.text("colour"), "2026-12-25");
  EXPECT_REFUSED(fields.integer("count", 0, 5), "f.toml:1: count: is 7");
  EXPECT_REFUSED(fields.parsed("size", parse_bytes), "f.toml:2: size: '1XB' has an unknown unit");
  EXPECT_REFUSED(fields.number("size"), "f.toml:2: size: must be a number");
  EXPECT_REFUSED(fields.text("name"), "name: is missing");
  EXPECT_REFUSED(fields.allow_only({"count", "size", "color"}),
                 "f.toml:3: colour: unknown key; did you mean color?");
  EXPECT_REFUSED(parse_toml("a = 1\nb = 1MB", "f.toml"), "f.toml:2: not valid TOML");
}

TEST(Json, RoundTripsAndRefusesDamage) {
  const std::string text = R"({"b":[1,2.5,null,true],"a":{"c":"µ\n"}})";
  EXPECT_EQ(to_json(parse_json(text, "f", 1)), text);
  const Tree numbers = parse_json(R"({"whole":2.0,"part":2.5})", "f", 1);
  EXPECT_EQ(Fields(numbers, "f").integer("whole", 0, 9), 2);
  EXPECT_REFUSED(Fields(numbers, "f").integer("part", 0, 9), "whole number");
  EXPECT_REFUSED(parse_json("{\"a\":", "f", 9), "f:9: not valid JSON");
  EXPECT_REFUSED(parse_json(std::string("{}\0x", 4), "f", 9), "not valid JSON");
  EXPECT_REFUSED(parse_json("{\"a\":\"\xB5\"}", "f", 9), "not text");
  EXPECT_REFUSED(parse_json(std::string(100'000, '[') + std::string(100'000, ']'), "f", 1),
                 "nested deeper");
  EXPECT_REFUSED(parse_json("{" + repeated("\"a\":1,", 1000) + "\"a\":1}", "f", 1), "1000 keys");
  EXPECT_REFUSED(Fields(parse_json(R"({"a":1,"a":2})", "f", 1), "f").number("a"), "twice");
}

}  // namespace
}  // namespace pqledger
