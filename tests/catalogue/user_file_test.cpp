#include "catalogue/user_file.hpp"

#include "support/errors.hpp"

namespace pqledger::catalogue {
namespace {

Catalogue extended(const std::string& text) {
  Catalogue known = Catalogue::built_in();
  extend(known, parse_toml(text, "mine.toml"), "mine.toml");
  return known;
}

TEST(UserFile, ANewSchemeNeedsOnlyANameAndTwoSizes) {
  const Catalogue known = extended(R"(
    [[scheme]]
    name = "Mine-1"
    public_key_bytes = 100
    signature_bytes = 1_000
    [groups]
    ours = ["mine1", "ML-DSA@portable"]
    more = ["ours", "Ed25519+Mine-1"])");
  EXPECT_EQ(known.at("Mine-1").scheme.status, "user-defined");
  EXPECT_TRUE(known.select("Mine-1").at(0).by_name);
  const std::vector<Request> group = known.select("more");
  ASSERT_EQ(group.size(), 5U);
  EXPECT_EQ(group[1].text(), "ML-DSA-44@portable");
  EXPECT_EQ(group[4].scheme.signature_bytes, 1064);
}

TEST(UserFile, AnOverrideKeepsWhatItLeavesOut) {
  const Catalogue known = extended(R"(
    format = 1
    scheme = [{ name = "Falcon-512", signature_bytes = 666 },
              { name = "ML-DSA-44", status = "Attacked" },
              { name = "FN-DSA-keyrec-512", signature_bytes = 1292 }])");
  const Entry& falcon = known.at("FN-DSA-512");
  EXPECT_EQ(falcon.scheme.name, "FN-DSA-512");
  EXPECT_EQ(falcon.scheme.signature_bytes, 666);
  EXPECT_EQ(falcon.scheme.public_key_bytes, 897);
  EXPECT_EQ(falcon.resized_in, "mine.toml");
  EXPECT_EQ(known.at("ML-DSA-44").scheme.caution(), "attacked");
  EXPECT_EQ(known.at("ML-DSA-44").resized_in, "");
  EXPECT_EQ(known.at("FN-DSA-keyrec-512").scheme.recoverable_signature_bytes, 1292);
}

TEST(UserFile, ASeriesDescribesItsSchemes) {
  const Catalogue known = extended(R"(
    [[series]]
    family = "Mine"
    schemes = [{ name = "A", public_key_bytes = 1, signature_bytes = 2 },
               { name = "B", public_key_bytes = 3, signature_bytes = 4 }])");
  EXPECT_EQ(known.select("Mine").size(), 2U);
}

TEST(UserFile, ASchemeThatJoinsAFamilyLeavesItsOwn) {
  const Catalogue known = extended("scheme = [{ name = 'ML-DSA-44', family = 'Mine' }]");
  EXPECT_EQ(known.select("Mine").at(0).scheme.name, "ML-DSA-44");
  EXPECT_EQ(known.select("ML-DSA").size(), 2U);
}

TEST(UserFile, AMistakeIsRefusedWithItsPlace) {
  for (const auto& [text, message] : {
           std::pair{"", "no [[scheme]]"},
           {"format = 2\nnovelty = 1", "reads format 1"},
           {"[[scheme]]\nname = 'ML-DSA-45'\nlevel = 1", "did you mean ML-DSA-44?"},
           {"[[scheme]]\nname = 'ML-DSA'\nlevel = 1", "is a family or a group"},
           {"[[scheme]]\nname = 'a@b'", "mine.toml:2: name"},
           {"[scheme]\nname = 'P-256'\nsignature_bytes = 0", "mine.toml:3: signature_bytes"},
           {"[[scheme]]\nname = 'P-256'\nsignature_byte = 64", "did you mean signature_bytes?"},
           {"scheme = [{ name = 'P-256' }, { name = 'nistp256' }]", "twice"},
           {"[[scheme]]\nname = 'P-256'\nstatus = 'classical.'", "mine.toml:3: status"},
           {"[groups]\npaper = ['P-256']", "choose another"},
           {"[groups]\nours = []", "at least one"},
           {"[groups]\nours = ['P-255']", "mine.toml:2: ours: unknown scheme"},
       }) {
    EXPECT_REFUSED(extended(text), message);
  }
}

}  // namespace
}  // namespace pqledger::catalogue
