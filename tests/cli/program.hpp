#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "io/fields.hpp"
#include "support/scratch.hpp"

namespace pqledger::testing {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the real program, through the shell, in a scratch folder.
class Program : public ::testing::Test {
 protected:
  /// `pqledger` is on the path of the shell's `line`.
  Outcome shell(const std::string& line) {
    const std::string script = scratch.write(
        ".script", "cd '" + scratch.folder() + "'\nPATH='" PQLEDGER_FOLDER "':$PATH\n{\n" + line +
                       "\n} >.out 2>.err\n");
    // NOLINTNEXTLINE(bugprone-command-processor): the tests type what a user would
    const int status = std::system(("bash '" + script + "' </dev/null").c_str());
    return {WEXITSTATUS(status), scratch.read(".out"), scratch.read(".err")};
  }

  Outcome run(const std::string& arguments) { return shell("pqledger " + arguments); }

  /// The JSON of a command that must succeed. It lives as long as the test.
  Fields json(const std::string& arguments) {
    const Outcome outcome = run(arguments + " --format json");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    trees_.push_back(std::make_unique<Tree>(parse_json(outcome.out, "standard output", 1)));
    return {*trees_.back(), "standard output"};
  }

  void expect_refusal(const std::string& arguments, const std::string& message) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_THAT(outcome.err,
                ::testing::AllOf(::testing::StartsWith("error: "), ::testing::HasSubstr(message)));
  }

  Scratch scratch;

 private:
  std::vector<std::unique_ptr<Tree>> trees_;
};

inline Fields row_of(const Fields& result, const std::string& scheme, const char* table = "rows") {
  for (const Fields& row : result.objects(table)) {
    if (row.text("scheme") == scheme) {
      return row;
    }
  }
  throw std::runtime_error("no row for " + scheme);
}

}  // namespace pqledger::testing
