#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "blocks/record.hpp"
#include "pqledger/bytes.hpp"

/// Reads files of real blocks as streams, telling their format from their content.
namespace pqledger::blocks {

/// Facts about one file, by name, in the order in which they were first given.
class Counts {
 public:
  struct Part {
    std::string name;
    std::int64_t count = 0;
  };
  /// A number, a text such as a hash, or a count in parts such as `transactions_by_type`.
  using Value = std::variant<std::int64_t, std::string, std::vector<Part>>;
  struct Entry {
    std::string name;
    Value value;
  };

  void set(std::string_view name, Value value);
  /// Adds to a number, or to one of its parts; each starts at zero.
  void add(std::string_view name, std::int64_t amount);
  void add(std::string_view name, std::string_view part, std::int64_t amount);
  void erase(std::string_view name);

  /// Null if there is none.
  [[nodiscard]] const Value* find(std::string_view name) const;
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

struct FileSummary {
  std::string name;  ///< The path as given, or "standard input".
  /// `chain`, `format` and `file_sha256` (of the bytes as stored), then the chain's own, summed
  /// over its blocks. A failed file has at most the first two.
  Counts counts;
  std::int64_t blocks = 0;  ///< The new ones that were delivered to the callback.
  /// "NAME: at byte OFFSET: cause; remedy", or empty if the whole file was read.
  std::string error;
  std::optional<std::uint64_t> error_offset;  ///< None if the file could not be opened.
};

/// What Bitcoin Core masks its block files with.
using XorKey = std::array<std::uint8_t, 8>;

/// Ethereum receipts that wait for their blocks, in a temporary file rather than in memory. To
/// match across files: point ReadOptions::receipts at one; read the files that an option names as
/// receipts, then receipts_first(the other files), all with read_file and on one thread; and last
/// report unmatched(). A file of receipts alone delivers no block and has the format
/// "receipts-json".
class Receipts {
 public:
  Receipts();
  Receipts(const Receipts&) = delete;
  Receipts& operator=(const Receipts&) = delete;
  ~Receipts();

  /// "NAME: cause; remedy" if a receipt has fitted no block so far; otherwise empty.
  [[nodiscard]] std::string unmatched() const;

  class Table;
  [[nodiscard]] Table& table() { return *table_; }

 private:
  std::unique_ptr<Table> table_;
};

/// Moves the files that begin with a receipt to the front, and otherwise keeps the order.
[[nodiscard]] std::vector<std::string> receipts_first(std::vector<std::string> files);

struct ReadOptions {
  /// Used in place of an `xor.dat` beside the file.
  std::optional<XorKey> xor_key;
  /// Shared among the files of a run. Without it, receipts must fit blocks of their own file.
  Receipts* receipts = nullptr;
};

/// The block is valid during the call.
using OnBlock = std::function<void(const Block&)>;

/// The files that `paths` name, in the order given; a folder gives its files at any depth, sorted.
/// A folder's hidden files and `*.md` notes are left out, and so is what Bitcoin Core keeps beside
/// its blocks: `rev*.dat`, `xor.dat` and `index/`. `-` and paths that do not exist are passed on.
/// Throws InputError for a folder that cannot be listed or gives no file.
[[nodiscard]] std::vector<std::string> list_files(std::span<const std::string> paths);

/// Calls `on_block` for each block of the file (`-` is standard input). Bad input does not throw:
/// reading stops, and the summary holds the error. The blocks before the fault have then been
/// delivered, and `blocks` says how many; no part of the faulty one has. What `on_block` throws
/// passes through.
[[nodiscard]] FileSummary read_file(const std::string& path, const ReadOptions& options,
                                    const OnBlock& on_block);

/// As read_file, for bytes in memory.
[[nodiscard]] FileSummary read_memory(const std::string& name, ByteView bytes,
                                      const ReadOptions& options, const OnBlock& on_block);

/// From 16 hex digits, or the path of an `xor.dat`. Throws InputError.
[[nodiscard]] XorKey load_xor_key(const std::string& digits_or_path);

}  // namespace pqledger::blocks
