#include "receipts.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "base/hex.hpp"
#include "pqledger/error.hpp"

namespace pqledger::blocks {
namespace {

void require_temporary_file(bool works) {
  if (!works) {
    throw Error(fmt::format("cannot keep receipts in a temporary file: {}; make room for it",
                            std::strerror(errno)));
  }
}

}  // namespace

void Receipts::Table::Closer::operator()(std::FILE* file) const { (void)std::fclose(file); }

Receipts::Table::Slot Receipts::Table::load(const File& file, std::uint64_t index) {
  Slot slot;  // Stays empty beyond the end of the file.
  const auto at = static_cast<off_t>(index * sizeof slot);
  require_temporary_file(pread(fileno(file.get()), &slot, sizeof slot, at) >= 0);
  return slot;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file.
void Receipts::Table::store(std::uint64_t index, const Slot& slot) {
  const auto at = static_cast<off_t>(index * sizeof slot);
  require_temporary_file(pwrite(fileno(file_.get()), &slot, sizeof slot, at) == sizeof slot);
}

std::uint64_t Receipts::Table::locate(const TransactionHash& hash, Slot& slot) const {
  const std::string_view text(reinterpret_cast<const char*>(hash.data()), hash.size());
  for (std::uint64_t index = std::hash<std::string_view>()(text) % slots_;;
       index = (index + 1) % slots_) {
    slot = load(file_, index);
    if (slot.state == State::empty || slot.hash == hash) {
      return index;
    }
  }
}

void Receipts::Table::grow() {
  File fresh(std::tmpfile());
  require_temporary_file(fresh != nullptr);
  const File old = std::exchange(file_, std::move(fresh));
  const std::uint64_t old_slots = std::exchange(slots_, std::max<std::uint64_t>(1024, 4 * slots_));
  for (std::uint64_t index = 0; index < old_slots; ++index) {
    if (const Slot slot = load(old, index); slot.state != State::empty) {
      Slot vacant;
      store(locate(slot.hash, vacant), slot);
    }
  }
}

bool Receipts::Table::add(const TransactionHash& hash, std::int64_t gas, const std::string& file) {
  if (2 * stored_ >= slots_) {
    grow();
  }
  Slot slot;
  const std::uint64_t index = locate(hash, slot);
  if (slot.state != State::empty) {
    return slot.gas == gas;
  }
  if (files_.empty() || files_.back() != file) {
    files_.push_back(file);
  }
  store(index, {.hash = hash,
                .gas = gas,
                .file = static_cast<std::uint32_t>(files_.size() - 1),
                .state = State::waiting});
  ++stored_;
  return true;
}

std::optional<std::int64_t> Receipts::Table::claim(const TransactionHash& hash) {
  if (empty()) {
    return std::nullopt;
  }
  Slot slot;
  const std::uint64_t index = locate(hash, slot);
  if (slot.state == State::empty) {
    return std::nullopt;
  }
  if (std::exchange(slot.state, State::matched) == State::waiting) {
    store(index, slot);
    ++matched_;
  }
  return slot.gas;
}

std::optional<Receipts::Table::Stray> Receipts::Table::stray() const {
  for (std::uint64_t index = 0; matched_ < stored_ && index < slots_; ++index) {
    if (const Slot slot = load(file_, index); slot.state == State::waiting) {
      const std::uint64_t others = stored_ - matched_ - 1;
      return Stray{
          .file = files_[slot.file],
          .cause = fmt::format(
              "the receipt of transaction 0x{} fits no block{}; give its block too, with "
              "the receipts in a file of their own, before it or right after it",
              to_hex(slot.hash), others > 0 ? fmt::format(", nor do {} more", others) : "")};
    }
  }
  return std::nullopt;
}

Receipts::Receipts() : table_(std::make_unique<Table>()) {}
Receipts::~Receipts() = default;

std::string Receipts::unmatched() const {
  const auto stray = table_->stray();
  return stray ? fmt::format("{}: {}", stray->file, stray->cause) : "";
}

}  // namespace pqledger::blocks
