#pragma once

#include <string>
#include <string_view>

namespace pqledger {

/// Creates `folder` and its parents if need be. Throws InputError unless it can be written to.
void prepare_folder(const std::string& folder);

/// Throws InputError if replace_file could not put a file at `path`.
void check_replaceable(const std::string& path);

/// Writes `path` whole or not at all. Throws Error, leaving any old file as it was.
void replace_file(const std::string& path, std::string_view content);

[[nodiscard]] bool path_exists(const std::string& path);

/// A new file that only grows. What append() has returned from is on the disk.
class AppendFile {
 public:
  /// Creates missing folders. Throws InputError if the file exists or cannot be created.
  explicit AppendFile(std::string path);
  ~AppendFile();
  AppendFile(const AppendFile&) = delete;
  AppendFile& operator=(const AppendFile&) = delete;

  /// Throws Error, on a full disk for example. A part of `text` may then have been written.
  void append(std::string_view text);

 private:
  std::string path_;
  int descriptor_ = -1;
};

}  // namespace pqledger
