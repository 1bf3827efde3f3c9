#include "json_samples.hpp"

namespace pqledger::blocks::samples {
namespace {

using ::testing::HasSubstr;

TEST(TransactionCsv, ReadsEveryColumn) {
  const Result result = read(
      "hash,block,kind,count,bytes,signatures,signature_bytes,keys,key_bytes,gas,gas_used,value,"
      "exposed_value\n"
      "ab,7,multisig,10,500,2,128,3,96,99,40,9007199254740993,5\n");
  const Transaction& record = result.at(0);
  EXPECT_EQ(record.kind, "multisig");
  EXPECT_EQ(record.count, 10);
  EXPECT_EQ(record.kept_bytes, 500 - 128 - 96);
  EXPECT_EQ(record.credentials.signatures, 2);
  EXPECT_EQ(record.credentials.keys, 3);
  EXPECT_FALSE(record.kept_includes_signatures || record.kept_includes_keys);
  EXPECT_EQ(record.used, 40);
  EXPECT_EQ(record.output_value, 9'007'199'254'740'993);  // No double holds it.
  EXPECT_EQ(record.exposed_value, 5);
  EXPECT_EQ(result.count("signatures"), 20);
  EXPECT_EQ(result.count("bytes"), 5000);
  EXPECT_EQ(result.count<std::string>("ignored_columns"), "hash and gas");
}

TEST(TransactionCsv, SaysWhichSizesAreAbsent) {
  const Result bare = read("bytes\n250\n");
  EXPECT_EQ(bare.at(0).credentials.signatures, 1);
  EXPECT_EQ(bare.at(0).kept_bytes, 250);
  EXPECT_TRUE(bare.at(0).kept_includes_signatures && bare.at(0).kept_includes_keys);
  EXPECT_EQ(bare.summary.blocks, 0);
  const Result some = read("bytes,signature_bytes,keys\n250,64,\n250,n/a,0\n");
  EXPECT_FALSE(some.at(0).kept_includes_signatures);
  EXPECT_TRUE(some.at(0).kept_includes_keys);
  EXPECT_TRUE(some.at(1).kept_includes_signatures);
  EXPECT_FALSE(some.at(1).kept_includes_keys);
  EXPECT_EQ(some.at(1).credentials.keys, 1);
}

TEST(TransactionCsv, ReadsFilesAsPeopleSaveThem) {
  for (const char* text : {"\xEF\xBB\xBFOur traffic\r\n\r\nSigs;Size (B)\r\n2;1.250\r\n;\r\n",
                           "sep=|\n\"Tx size\"|Signature count\r1\xC2\xA0"
                           "250|2,0",
                           ",size,n_sigs\n0,\"1,250\",2.0\n# the end\n",
                           "TX-BYTES\t#sigs\n1250\t2\nTX-BYTES\t#sigs"}) {
    const Result result = read(text);
    EXPECT_EQ(result.count("bytes"), 1250) << text;
    EXPECT_EQ(result.count("signatures"), 2) << text;
  }
}

TEST(TransactionCsv, StreamsLongFilesAndKeepsTheirPlaces) {
  std::string text = "title\n\"tx\nsize\";kind;block\n";
  for (int row = 0; row < 60'000; ++row) {
    text += fmt::format("{};\"a\nb\";{}\n", 100 + row % 2, row < 55'000 ? 1 : row % 3);
  }
  const Result result = read(text);
  EXPECT_EQ(result.count("bytes"), 60'000 * 100 + 30'000);
  EXPECT_EQ(result.summary.blocks, 3);
  const Result broken = read(text + "x;a;1\n");
  EXPECT_EQ(broken.summary.error_offset, text.size());
  EXPECT_THAT(broken.summary.error,
              HasSubstr("line 120004: column 'tx size': 'x' is not a number"));
}

TEST(TransactionCsv, RefusesWhatWouldMislead) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"name,weight\nx,1\n", "no CSV with a column 'bytes'"},
      {"bytes\n", "no rows"},
      {"size,length\n1,2\n", "mean the same"},
      {"bytes,signatrues\n200,2\n", "did you mean signatures?"},
      {"bytes,signatures\n200,\n", "line 2: column 'signatures': the cell is empty"},
      {"bytes\n200.5\n", "not a whole number"},
      {"bytes,kind\n9,a\n#REF!,a\n", "line 3: it could be a row or a comment"},
      {"bytes\n-3\n", "not a whole number"},
      {"bytes,kind\n1,250,a\n9,b\n", "quote a number"},
      {"bytes,kind\n1,250,a\n", "name every column"},
      {"bytes,kind\n200,\"a\n", "line 2: a quote is never closed"},
      {"kind,bytes\na,200\nTotal,200\n", "row of totals"},
      {"bytes,sig_bytes,key_bytes\n90,64,32\n", "must include them"},
      {"bytes,sigs,sig_bytes\n90,0,64\n", "0 signatures in 64 bytes"},
      {"bytes,value,exposed\n90,1,2\n", "exposed value is more"},
      {"bytes,value,exposed,count\n90,1000000000000000000,0,2\n", "total passes"},
      {"bytes\n" + std::string(600'000, 'x'), "longer than the 500 kB"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(error_of(text), HasSubstr(message));
  }
}

}  // namespace
}  // namespace pqledger::blocks::samples
