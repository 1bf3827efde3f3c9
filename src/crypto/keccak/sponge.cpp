#include "keccak/sponge.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace pqledger::crypto {
namespace {

static_assert(std::endian::native == std::endian::little, "words are copied as bytes");

constexpr std::size_t kStateWords = std::tuple_size_v<KeccakState>;

/// Adds `bytes` to the state, from its byte `at` on.
void add_bytes(StateView state, std::size_t at, ByteView bytes) {
  const auto add_byte = [&](std::size_t i) {
    state[(at + i) / 8] ^= std::uint64_t{bytes[i]} << ((at + i) % 8 * 8);
  };
  std::size_t i = 0;
  for (; i < bytes.size() && (at + i) % 8 != 0; ++i) {
    add_byte(i);
  }
#pragma GCC unroll 4
  for (std::size_t index = (at + i) / 8; i + 8 <= bytes.size(); i += 8, ++index) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[i], 8);
    state[index] ^= word;
  }
  for (; i < bytes.size(); ++i) {
    add_byte(i);
  }
}

void finish_alone(Sponge* sponge, KeccakState& state, Backend backend) {
  for (; sponge != nullptr; sponge = sponge->resume({state.data(), 1})) {
    keccak_permute(state, backend);
  }
}

void copy_state(StateView to, StateView from) {
  for (std::size_t i = 0; i < kStateWords; ++i) {
    to[i] = from[i];
  }
}

/// The states of one wide permutation, and the sponges that are waiting for it.
template <std::size_t Ways>
class SpongeLanes {
 public:
  /// Takes over a running sponge, as lane j.
  void adopt(std::size_t j, Sponge* sponge, StateView state) {
    running_[j] = sponge;
    copy_state(view(j), state);
  }

  /// Finishes the adopted sponges and those `waiting`.
  void run(std::span<Sponge* const> waiting, Backend backend) {
    constexpr std::size_t kNarrower = Ways == 8 ? 4 : 1;
    while (fill(waiting) > kNarrower) {
      keccak_permute(states_, backend);
      for (std::size_t j = 0; j < Ways; ++j) {
        if (running_[j] != nullptr) {
          running_[j] = running_[j]->resume(view(j));
        }
      }
    }
    if (std::ranges::any_of(running_, [](const Sponge* sponge) { return sponge != nullptr; })) {
      hand_down(backend);
    }
  }

 private:
  StateView view(std::size_t j) { return {reinterpret_cast<std::uint64_t*>(&states_) + j, Ways}; }

  /// Starts sponges in the free lanes. Returns the number of busy ones.
  std::size_t fill(std::span<Sponge* const>& waiting) {
    std::size_t busy = 0;
    for (std::size_t j = 0; j < Ways; ++j) {
      if (running_[j] == nullptr && !waiting.empty()) {
        running_[j] = waiting.front();
        waiting = waiting.subspan(1);
        running_[j]->start(view(j));
      }
      busy += running_[j] != nullptr ? 1U : 0U;
    }
    return busy;
  }

  void hand_down(Backend backend) {
    if constexpr (Ways == 8) {
      SpongeLanes<4> narrow;
      for (std::size_t j = 0, used = 0; j < Ways; ++j) {
        if (running_[j] != nullptr) {
          narrow.adopt(used++, running_[j], view(j));
        }
      }
      narrow.run({}, backend);
    } else {
      for (std::size_t j = 0; j < Ways; ++j) {
        if (running_[j] != nullptr) {
          KeccakState state;
          copy_state({state.data(), 1}, view(j));
          finish_alone(running_[j], state, backend);
        }
      }
    }
  }

  KeccakStates<Ways> states_{};
  std::array<Sponge*, Ways> running_{};
};

}  // namespace

void Sponge::start(StateView state) {
#pragma GCC unroll 25
  for (std::size_t i = 0; i < kStateWords; ++i) {
    state[i] = 0;
  }
  absorb_block(state);
}

Sponge* Sponge::resume(StateView state) {
  if (!squeezing_) {
    absorb_block(state);
    return this;
  }
  if (consume(state)) {
    return this;
  }
  if (next_ != nullptr) {
    next_->start(state);
  }
  return next_;
}

void Sponge::absorb_block(StateView state) {
  const std::size_t rate = 8 * rate_words_;
  std::size_t at = 0;
  while (true) {
    const std::size_t count = std::min(input_.size(), rate - at);
    add_bytes(state, at, input_.first(count));
    input_ = input_.subspan(count);
    at += count;
    if (at == rate) {
      return;
    }
    if (later_.empty()) {
      break;
    }
    input_ = later_.front();
    later_ = later_.subspan(1);
  }
  state[at / 8] ^= std::uint64_t{ending_} << (at % 8 * 8);
  state[rate / 8 - 1] ^= std::uint64_t{1} << 63U;
  squeezing_ = true;
}

bool Shake256Sponge::consume(StateView block) {
  assert(out_.size() % 8 == 0);
  const std::size_t words = std::min(out_.size(), kShake256Rate) / 8;
  std::uint8_t* const bytes = out_.data();
  for (std::size_t i = 0; i < words; ++i) {
    std::memcpy(bytes + 8 * i, &block[i], 8);
  }
  out_ = out_.subspan(8 * words);
  return !out_.empty();
}

void run_sponge(Sponge& sponge, Backend backend) {
  KeccakState state;
  sponge.start({state.data(), 1});
  finish_alone(&sponge, state, backend);
}

void run_sponges(std::span<Sponge* const> sponges, Backend backend) {
  const std::size_t ways = std::min(sponge_ways(backend), sponges.size());
  if (ways > 4) {
    SpongeLanes<8>().run(sponges, backend);
  } else if (ways > 1) {
    SpongeLanes<4>().run(sponges, backend);
  } else {
    for (Sponge* sponge : sponges) {
      run_sponge(*sponge, backend);
    }
  }
}

}  // namespace pqledger::crypto
