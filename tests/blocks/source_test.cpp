#include <filesystem>

#include <gmock/gmock.h>

#include "io/byte_source.hpp"
#include "reading.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace pqledger::blocks {
namespace {

std::string decoded_text(const std::string& stored) {
  ByteSource source("input", stored);
  source.decode_text();
  std::string text;
  while (!source.at_end()) {
    text += source.peek_text();
    source.skip(source.peek().size());
  }
  return text;
}

TEST(ByteSource, HashesWhatIsStored) {
  ByteSource source("abc", std::string_view("abc"));
  // FIPS 180-2, appendix B.1.
  EXPECT_EQ(source.finish(), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(ByteSource, JoinsGzipMembersAndNoticesACut) {
  const std::string text(200'000, 'a');
  const std::string packed = as_gzip(text) + as_gzip("end");
  EXPECT_EQ(decoded_text(packed), text + "end");
  EXPECT_REFUSED(decoded_text(packed.substr(0, packed.size() - 1)),
                 "input: at byte 200003 after gunzip: the gzip data is damaged or cut short");
}

TEST(ByteSource, RefusesGzipThatExpandsTooFar) {
  const std::string member = as_gzip(std::string(1'000'000, 'a'));
  std::string packed;
  for (int i = 0; i < 21; ++i) {
    packed += member;
  }
  EXPECT_REFUSED(decoded_text(packed), "expands more than the 100 times allowed");
}

TEST(ByteSource, DecodesUtf16AcrossItsBuffers) {
  // The pair for U+1F600 straddles the first 65,536 bytes; then U+00E9 and half a pair.
  const std::string text(32'766, 'a');
  EXPECT_EQ(decoded_text("\xFF\xFE" + as_utf16(text) + made::unhex("3dd800dee9003dd8")),
            text + "\xF0\x9F\x98\x80\xC3\xA9\xEF\xBF\xBD");
  EXPECT_EQ(decoded_text("\xFF\xFE" + as_utf16("abc") + "d"), "abc\uFFFD");
  // Each of these takes more room as UTF-8.
  EXPECT_EQ(decoded_text("\xFF\xFE" + std::string(200'000, 'N')).size(), 300'000U);
}

TEST(ListFiles, SortsAtEveryDepthAndLeavesOutWhatCoreKeepsBesideBlocks) {
  testing::Scratch scratch;
  for (const char* folder : {"core/index", "index", "empty"}) {
    std::filesystem::create_directories(scratch.path(folder));
  }
  for (const char* name :
       {"z.hex", "README.md", "core/blk00001.dat", "core/blk00000.dat", "core/rev00000.dat",
        "core/xor.dat", "core/.lock", "core/index/LOG", "index/a.bin", "review.dat"}) {
    scratch.write(name, "");
  }
  std::filesystem::create_directory_symlink(scratch.folder(), scratch.path("core/loop"));
  EXPECT_THAT(list_files(std::vector<std::string>{"-", scratch.folder(), "absent"}),
              ::testing::ElementsAre("-", scratch.path("core/blk00000.dat"),
                                     scratch.path("core/blk00001.dat"), scratch.path("index/a.bin"),
                                     scratch.path("review.dat"), scratch.path("z.hex"), "absent"));
  EXPECT_REFUSED(list_files(std::vector{scratch.path("empty")}), "has no files");
}

TEST(ReadFile, PutsWhatIsWrongInTheSummary) {
  using ::testing::HasSubstr;
  testing::Scratch scratch;
  const auto error = [](const std::string& path) { return outcome_of_file(path).summary.error; };
  EXPECT_THAT(error(scratch.path("absent")), HasSubstr("absent: cannot open it"));
  EXPECT_THAT(error(scratch.folder()), HasSubstr("cannot read it"));
  EXPECT_THAT(error(scratch.write("blank", " \r\n")), HasSubstr("the file is empty"));
  EXPECT_THAT(error(scratch.write("a.zip", "PK\3\4")), HasSubstr("at byte 0: no block starts"));
  EXPECT_THAT(error(scratch.write("rev00000.dat", "\xF9\xBE\xB4\xD9")), HasSubstr("undo data"));
}

TEST(ReadFile, LetsTheCallersErrorsThrough) {
  const made::MadeBlock block({});
  for (const std::string& bytes : {block.raw(), block.json()}) {
    EXPECT_REFUSED(read_memory("input", made::view(bytes), {},
                               [](const Block&) { throw InputError("the caller's"); }),
                   "the caller's");
  }
}

}  // namespace
}  // namespace pqledger::blocks
