#include "io/output.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "pqledger/error.hpp"

namespace pqledger {
namespace {

namespace fs = std::filesystem;

/// Returns 0, or the errno of the failure.
int write_and_sync(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) {
      return errno;
    }
    text.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
  return fdatasync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

int create(const std::string& path) {
  return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

void prepare_parent(const std::string& path) {
  const fs::path parent = fs::path(path).parent_path();
  prepare_folder(parent.empty() ? "." : parent.string());
}

[[noreturn]] void fail_to_write(const std::string& path, int cause) {
  throw Error(fmt::format("{}: cannot write it: {}; free some space or choose another --out", path,
                          std::strerror(cause)));
}

}  // namespace

void prepare_folder(const std::string& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (!failure && access(folder.c_str(), W_OK | X_OK) != 0) {
    failure.assign(errno, std::generic_category());
  }
  if (failure) {
    throw InputError(fmt::format("{}: cannot write into this folder: {}; choose another --out",
                                 folder, failure.message()));
  }
}

void check_replaceable(const std::string& path) {
  prepare_parent(path);
  std::error_code ignored;
  if (path_exists(path) && !fs::is_regular_file(path, ignored)) {
    throw InputError(
        fmt::format("{}: exists and is not a plain file; move it or choose another --out", path));
  }
}

void replace_file(const std::string& path, std::string_view content) {
  const std::string draft = fmt::format("{}.{}.part", path, getpid());
  const int descriptor = create(draft);
  if (descriptor < 0) {
    fail_to_write(path, errno);
  }
  int cause = write_and_sync(descriptor, content);
  close(descriptor);
  if (cause == 0 && std::rename(draft.c_str(), path.c_str()) != 0) {
    cause = errno;
  }
  if (cause != 0) {
    unlink(draft.c_str());
    fail_to_write(path, cause);
  }
}

bool path_exists(const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

AppendFile::AppendFile(std::string path) : path_(std::move(path)) {
  prepare_parent(path_);
  descriptor_ = create(path_);
  if (descriptor_ < 0) {
    const std::string cause =
        errno == EEXIST ? "it exists already, and a run file is never overwritten; move it or"
                        : fmt::format("cannot create it: {};", std::strerror(errno));
    throw InputError(fmt::format("{}: {} choose another --out", path_, cause));
  }
}

AppendFile::~AppendFile() { close(descriptor_); }

void AppendFile::append(std::string_view text) {
  if (const int cause = write_and_sync(descriptor_, text); cause != 0) {
    fail_to_write(path_, cause);
  }
}

}  // namespace pqledger
