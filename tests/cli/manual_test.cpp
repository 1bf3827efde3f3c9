#include <string>
#include <vector>

#include "base/text.hpp"
#include "program.hpp"

namespace pqledger::testing {
namespace {

using ::testing::HasSubstr;

class Manual : public Program {
 protected:
  /// As `pqledger --help` lists them.
  std::vector<std::string> commands() {
    return split(trim(shell("pqledger --help | awk '/^  [a-z]/ { print $1 }'").out), '\n');
  }

  /// What bash offers for the last of `words`, which are split as bash splits them.
  std::string offered(const std::string& words) {
    const Outcome outcome =
        shell("[[ -f .bash ]] || pqledger manual bash >.bash; source .bash; COMP_WORDS=(pqledger " +
              words + R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
              _pqledger pqledger "${COMP_WORDS[-1]}"; echo -n "${COMPREPLY[*]}")");
    EXPECT_EQ(outcome.err, "") << words;
    return outcome.out;
  }
};

TEST_F(Manual, EachCommandHasAnExampleAndAllItsOptionsInEachForm) {
  ASSERT_EQ(shell("pqledger manual man | sed 's/\\\\-/-/g; s/\\\\&//g' >man").status, 0);
  const std::string page = scratch.read("man");
  const std::string zsh = run("manual zsh").out;
  const auto part = [](const std::string& text, const std::string& from, const std::string& to) {
    const std::size_t start = text.find(from);
    return start == std::string::npos ? "" : text.substr(start, text.find(to, start + 1) - start);
  };
  const std::vector<std::string> names = commands();
  ASSERT_THAT(names, ::testing::IsSupersetOf({"study", "check", "manual"}));
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    const std::string help = run(name + " --help").out;
    EXPECT_THAT(help, HasSubstr("\nExample: pqledger " + name + " "));
    const std::string in_page =
        part(page, ".SS \"pqledger " + name, "\n.S") + part(page, ".SH COMMON OPTIONS", "\n.S");
    const std::string in_zsh = part(zsh, "    " + name + ") ", ";;");
    const std::string in_bash = offered(name + " --") + " ";
    for (const std::string& line : split(help, '\n')) {
      const std::string option = line.substr(0, line.find(' '));
      if (option.starts_with("--") && help.find("\n  " + option + " ") != std::string::npos) {
        EXPECT_THAT(in_page, HasSubstr("\\fB" + option + "\\fR"));
        EXPECT_THAT(in_zsh, ::testing::AnyOf(HasSubstr(option + "=["), HasSubstr(option + "[")));
        EXPECT_THAT(in_bash, HasSubstr(option + " "));
      }
    }
  }
}

TEST_F(Manual, BashCompletesCommandsOptionsAndValues) {
  ASSERT_EQ(shell("touch comet.toml; mkdir common").status, 0);
  EXPECT_EQ(offered("stu"), "study");
  EXPECT_EQ(offered("help stu"), "study");
  EXPECT_EQ(offered("capacity --block-s"), "--block-size");
  EXPECT_EQ(offered("capacity --format ''"), "table json csv markdown latex");
  EXPECT_EQ(offered("capacity --key = st"), "stored");
  EXPECT_EQ(offered("capacity --key ="), "carried stored recovered");
  EXPECT_EQ(offered("capacity --ledger come"), "cometbft comet.toml");
  EXPECT_EQ(offered("capacity --out com"), "common");
  EXPECT_EQ(offered("capacity --cores ''"), "");
  EXPECT_EQ(offered("measure --schemes Ed25519,ml-dsa-6"), "Ed25519,ML-DSA-65");
  EXPECT_EQ(offered("measure --schemes Ed25519,ML-DSA-44@po"), "Ed25519,ML-DSA-44@portable");
  EXPECT_EQ(offered("measure --schemes = ML-DSA-44 @ portable,ed255"), "portable,Ed25519");
  EXPECT_EQ(offered("measure --baseline P-256 @"),
            "@secp256k1 @sodium @builtin @portable @openssl @liboqs @blst @all");
  EXPECT_EQ(offered("reproduce pq"), "pqcinblock");
  EXPECT_EQ(offered("simulate --scenario me"), "mesh");
  EXPECT_EQ(offered("capacity --timings he"), "here");
  EXPECT_EQ(offered("migrate --timings he"), "");
  EXPECT_EQ(offered("protocols hot"), "hotstuff");
  EXPECT_EQ(offered("manual ''"), "man bash zsh");
}

TEST_F(Manual, ZshCompletesOnATerminal) {
  if (shell("command -v zsh").status != 0) {
    GTEST_SKIP() << "zsh is not installed";
  }
  // Each line is completed and then run, by a pqledger that only keeps its arguments.
  scratch.write("type.zsh", R"(
    zmodload zsh/zpty
    TERM=vt100 zpty shell zsh -f -i
    zpty -w shell 'bindkey -e; fpath=($PWD $fpath)'
    zpty -w shell 'autoload compinit; compinit -u -D; pqledger() { echo $* >>typed }'
    zpty -w shell $'pqledger capac\t--ledger comet\t--key=st\t--schemes Ed25519,ml-dsa-6\t'
    zpty -w shell $'pqledger analyze type.z\t--form\tj\t'
    zpty -w shell $'pqledger measure --schemes P-256@op\t--baseline Ed25519@op\t'
    zpty -w shell exit
    zpty -r shell >/dev/null)");
  EXPECT_EQ(shell("pqledger manual zsh >_pqledger; timeout 60 zsh -f type.zsh; cat typed").out,
            "capacity --ledger cometbft --key=stored --schemes Ed25519,ML-DSA-65\n"
            "analyze type.zsh --format=json\n"
            "measure --schemes P-256@openssl --baseline Ed25519@openssl\n");
}

TEST_F(Manual, RefusesAnUnknownForm) {
  expect_refusal("manual", "name one of man, bash and zsh");
  expect_refusal("manual fish", "unknown form 'fish'");
}

TEST_F(Manual, VersionNamesEachProviderOrSaysThatItIsAbsent) {
  const Outcome outcome =
      shell("PQLEDGER_LIBOQS='" PQLEDGER_STAND_IN "' PQLEDGER_BLST=./none.so pqledger --version");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("^pqledger [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  for (const std::string name : {"secp256k1", "builtin", "portable", "openssl", "liboqs"}) {
    EXPECT_THAT(outcome.out, ::testing::ContainsRegex("\n  " + name + " +[0-9]+\\.[0-9]+"));
  }
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("\n  blst +absent: .*PQLEDGER_BLST"));
}

}  // namespace
}  // namespace pqledger::testing
