#include "program.hpp"

namespace pqledger::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Program, ChainGivesThePrototypesBlock) {
  // The budget leaves most of the signatures to the untimed threads.
  const Fields result =
      json("chain --schemes ML-DSA-44 --layout prototype --repeats 1 --seconds 1e-6");
  const Fields row = row_of(result, "ML-DSA-44");
  EXPECT_EQ(row.number("block_bytes"), 5'092'084);
  EXPECT_EQ(row.number("tx_bytes"), 5092);
  EXPECT_EQ(row.number("senders"), 1);
  EXPECT_EQ(row.number("signatures_timed"), 6);
  EXPECT_EQ(row.text("provider"), "builtin");
  for (const char* time : {"keygen_us", "sign_us", "validate_ms", "decode_ms", "hash_ms",
                           "verify_ms", "state_ms", "predicted_ms"}) {
    EXPECT_GT(row.number(time), 0) << time;
  }
  EXPECT_FALSE(row.has("speedup") || row.has("validate_ci_low_ms"));
}

TEST_F(Program, ChainSizesFollowTheKeyMode) {
  const std::string command =
      "chain --schemes ML-DSA-44,ECDSA-secp256k1 --transactions 4 --repeats 1 --seconds 1e-6 ";
  EXPECT_EQ(row_of(json(command), "ML-DSA-44").number("tx_bytes"), 84 + 1312 + 2420);
  EXPECT_EQ(row_of(json(command + "--key stored"), "ML-DSA-44").number("tx_bytes"), 84 + 2420);
  const Fields recovered = json(command + "--key recovered");
  EXPECT_EQ(row_of(recovered, "ECDSA-secp256k1").number("tx_bytes"), 84 + 65);
  EXPECT_EQ(row_of(recovered, "ML-DSA-44").text("key"), "carried");
  EXPECT_THAT(run(command + "--key recovered").err,
              HasSubstr("cannot recover them: ML-DSA-44@builtin"));
}

TEST_F(Program, ChainSaysWhatItCutAndDrawsItsPage) {
  const Outcome outcome =
      run("chain --schemes Ed25519+ML-DSA-44 --transactions 8 --seconds 1e-6 --threads 4096 --out "
          "page");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("not 4096, as no more cores are available"));
  EXPECT_THAT(scratch.read("page/chain.html"), HasSubstr("fewer than 100 validations"));
  EXPECT_THAT(scratch.read("page/phases.svg"), HasSubstr("Verify"));
  EXPECT_THAT(scratch.read("page/validation.svg"), HasSubstr("equation 4"));
}

TEST_F(Program, ChainRefusesBadOptions) {
  expect_refusal("chain --layout prototyp", "prototype");
  expect_refusal("chain --layout prototype --key stored", "always carries both keys");
  expect_refusal("chain --transactions 0", "--transactions");
  expect_refusal("chain --repeats 0", "--repeats");
  expect_refusal("chain --seconds 0", "above zero");
  expect_refusal("chain --transactions 1000000", "fewer transactions");
}

}  // namespace
}  // namespace pqledger::testing
