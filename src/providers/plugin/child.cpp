#include "plugin/child.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <new>
#include <optional>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.hpp"
#include "plugin/mapping.hpp"

namespace pqledger::providers::plugin {
namespace {

/// What the child leaves in shared memory. An exit status would not do: a library may call exit(0).
struct ChildNote {
  enum class State { running, passed, failed };
  State state = State::running;
  std::size_t length = 0;
  std::array<char, 2000> characters{};

  void write(std::string_view text) { length = text.copy(characters.data(), characters.size()); }
  [[nodiscard]] std::string read() const {
    return printable({characters.data(), std::min(length, characters.size())});
  }
};

/// It never blocks, so a talkative child cannot stall on it.
struct OutputPipe {
  OutputPipe() {
    if (pipe2(ends.data(), O_NONBLOCK | O_CLOEXEC) != 0) {
      throw Error("cannot open a pipe for a plug-in's self-test");
    }
  }
  ~OutputPipe() {
    close(ends[0]);
    close(ends[1]);
  }
  OutputPipe(const OutputPipe&) = delete;
  OutputPipe& operator=(const OutputPipe&) = delete;

  [[nodiscard]] std::string beginning() const {
    std::string text(60, '\0');
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(read(ends[0], text.data(), 60), 0)));
    return text;
  }

  std::array<int, 2> ends{};
};

void flush_streams() {
  std::cout.flush();
  (void)std::fflush(nullptr);
}

[[noreturn]] void be_child(const std::function<void(const Announce&)>& work, ChildNote& note,
                           int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) {
    (void)std::signal(signal, SIG_DFL);
  }
  dup2(output, STDOUT_FILENO);
  if (const int nowhere = ::open("/dev/null", O_RDWR); nowhere >= 0) {
    dup2(nowhere, STDIN_FILENO);
    dup2(nowhere, STDERR_FILENO);
  }
  // If the library calls exit(), the parent's exit handlers must not run here.
  (void)std::atexit([] { _exit(1); });
  try {
    work([&](std::string_view step) { note.write(step); });
    flush_streams();
    note.state = ChildNote::State::passed;
  } catch (const std::exception& error) {
    note.write(error.what());
    note.state = ChildNote::State::failed;
  } catch (...) {
    std::abort();
  }
  _exit(0);
}

/// The child's wait status; empty if it had to be killed.
std::optional<int> wait_for(pid_t child, double seconds) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (Clock::now() > deadline) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      return std::nullopt;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return status;
}

}  // namespace

std::string run_in_child(const std::function<void(const Announce&)>& work, double seconds) {
  const Mapping shared(sizeof(ChildNote));
  ChildNote& note = *new (shared.bytes().data()) ChildNote;
  note.write("starting");
  const OutputPipe output;
  flush_streams();
  const pid_t child = fork();
  if (child < 0) {
    throw Error(fmt::format("cannot start a plug-in's self-test: {}", std::strerror(errno)));
  }
  if (child == 0) {
    be_child(work, note, output.ends[1]);
  }
  const std::optional<int> status = wait_for(child, seconds);
  if (note.state == ChildNote::State::failed) {
    return note.read();
  }
  if (!status) {
    return fmt::format(
        "it was still {} after {} s; if the scheme is that slow, raise self_test_seconds",
        note.read(), seconds);
  }
  if (WIFSIGNALED(*status)) {
    return fmt::format("it crashed ({}) while {}; {}", strsignal(WTERMSIG(*status)), note.read(),
                       WTERMSIG(*status) == SIGILL ? "build it for this CPU"
                                                   : "check the style, the symbols and the sizes");
  }
  if (note.state != ChildNote::State::passed) {
    return fmt::format("it ended the process while {}", note.read());
  }
  if (const std::string text = output.beginning(); !text.empty()) {
    return fmt::format(
        "it prints to standard output ('{}'), which would spoil results and timings; build it "
        "without that",
        trim(printable(text)));
  }
  return {};
}

}  // namespace pqledger::providers::plugin
