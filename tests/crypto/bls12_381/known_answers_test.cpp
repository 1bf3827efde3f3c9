#include "base/hex.hpp"
#include "bls12_381/hash_to_curve.hpp"
#include "crypto/bls12_381.hpp"
#include "fixture.hpp"
#include "pqledger/error.hpp"

namespace pqledger::crypto::bls12_381 {
namespace {

Bytes ascii(std::string_view text) { return {text.begin(), text.end()}; }

std::string compressed(const Point2& point) {
  Signature bytes{};
  point.affine().encode(bytes);
  return to_hex(bytes);
}

// RFC 9380, appendices K.1 and J.10.1.
TEST(BlsHash, GivesTheValuesOfTheRfc) {
  for (const Backend backend : {Backend{}, Backend::best()}) {
    const auto core = make_core(backend);
    EXPECT_EQ(core->expand(ascii("abc"), ascii("QUUX-V01-CS02-with-expander-SHA256-128"), 32),
              from_hex("d8ccab23b5985ccea865c6c97b6e5b8350e794e603b4b97902f53a8a0d605615"));
    const Bytes tag = ascii("QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_");
    EXPECT_EQ(to_hex(core->hash_steps(ascii("abc"), tag).point),
              "02c2d18e033b960562aae3cab37a27ce00d80ccd5ba4b7fe0e7a210245129dbec7780ccc7954725f4168"
              "aff2787776e6139cddbccdc5e91b9623efd38c49f81a6f83f175e80b06fc374de9eb4b41dfe4ca3a230e"
              "d250fbe3a2acf73a41177fd81787327b68159716a37440985269cf584bcb1e621d3a7202be6ea05c4cfe"
              "244aeb197642555a0645fb87bf7466b2ba4800aa65dae3c8d732d10ecd2c50f8a1baf3001578f71c694e"
              "03866e9f3d49ac1e1ce70dd94a733534f106d4cec0eddd16");
    EXPECT_THROW((void)core->expand({}, tag, 8161), InputError);
  }
}

// From blst_hash_to_g2, and from blst_map_to_g2, which also multiplies by the RFC's h_eff.
TEST_F(Bls, AnOversizeTagAndAZeroElementMapAsInBlst) {
  EXPECT_EQ(compressed(hash_to_g2(ascii("abc"), Bytes(256, 'x'), {})),
            "87cc0f3bffb799533423cc18ab13f1324e6155b4757e02cf5571c813f722d09e3410275d657a517a8a2e4a"
            "3894601ca406101b639579e4f0594f9599faea0f61487f62cad862b8366f69a5230040f6c3be55ea792087"
            "564acfed7b052a3c85eb");
  const mpz_class h_eff(
      "bc69f08f2ee75b3584c6a0ea91b352888e2a8e9145ad7689986ff031508ffe1329c2f178731db956d82bf015d121"
      "2b02ec0ec69d7477c1ae954cbc06689f6a359894c0adebbf6b4e8020005aaa95551",
      16);
  EXPECT_EQ(compressed(Point2::of(times(map_to_curve({}).affine(), h_eff))),
            "8a67d12118b5a35bb02d2e86b3ebfa7e23410db93de39fb06d7025fa95e96ffa428a7a27c3ae4dd4b40bd2"
            "51ac658892018320896ec9eef9d5e619848dc29ce266f413d02dd31d9b9d44ec0c79cd61f18b075ddba6d7"
            "bd20b7ff27a4b324bfce");
}

TEST_F(Bls, ASumOfKeysSpansSeveralBatches) {
  std::vector<Key> keys;
  Point1 multiple{};
  for (int i = 1; i <= 2100; ++i) {
    multiple = multiple + generator();
    keys.push_back(std::bit_cast<Key>(multiple.affine()));
  }
  std::vector<const Key*> all;
  all.reserve(keys.size());
  for (const Key& key : keys) {
    all.push_back(&key);
  }
  EXPECT_EQ(make_core(Backend::best())->sum(all),
            std::bit_cast<Key>(times(generator(), 2100 * 2101 / 2)));
}

}  // namespace
}  // namespace pqledger::crypto::bls12_381
