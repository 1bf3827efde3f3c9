#include "source.hpp"

#include <gtest/gtest.h>

namespace pqledger::blocks {
namespace {

TEST(Source, HashesWhatIsStored) {
  Source source("abc", std::string_view("abc"));
  // FIPS 180-2, appendix B.1.
  EXPECT_EQ(source.finish(), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace pqledger::blocks
