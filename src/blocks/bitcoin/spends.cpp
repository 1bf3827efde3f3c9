#include "bitcoin/spends.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace pqledger::blocks::bitcoin {
namespace {

constexpr std::uint8_t kOpPushData1 = 0x4C;
constexpr std::uint8_t kOpPushData4 = 0x4E;
constexpr std::uint8_t kOp1 = 0x51;
constexpr std::uint8_t kOp16 = 0x60;
constexpr std::uint8_t kOpCheckSig = 0xAC;
constexpr std::uint8_t kOpCheckSigVerify = 0xAD;
constexpr std::uint8_t kOpCheckMultisig = 0xAE;
constexpr std::uint8_t kOpCheckMultisigVerify = 0xAF;
constexpr std::uint8_t kOpCheckSigAdd = 0xBA;
constexpr std::uint8_t kAnnexTag = 0x50;

struct Operation {
  std::uint8_t code = 0;
  ByteView data;         ///< What it pushes.
  std::size_t size = 0;  ///< With the opcode and length.
};

/// Visits each operation, up to a push that runs past the end. Says whether there was none.
template <typename Visit>
bool for_each_operation(ByteView script, const Visit& visit) {
  Cursor cursor(script);
  while (cursor.position() < script.size()) {
    const std::size_t start = cursor.position();
    const auto code = static_cast<std::uint8_t>(cursor.number(1));
    std::size_t length = code < kOpPushData1 ? code : 0;
    if (code >= kOpPushData1 && code <= kOpPushData4) {
      length = cursor.number(std::size_t{1} << (code - kOpPushData1));
    }
    const ByteView data = cursor.take(length);
    if (!cursor.ok()) {
      return false;
    }
    visit(Operation{code, data, cursor.position() - start});
  }
  return true;
}

std::size_t push_bytes(std::size_t length) {
  if (length < kOpPushData1) {
    return 1 + length;
  }
  if (length <= 0xFF) {
    return 2 + length;
  }
  return (length <= 0xFFFF ? 3 : 5) + length;
}

std::size_t item_bytes(std::size_t length) { return compact_size_bytes(length) + length; }

/// A tag, a length and a minimal, non-negative integer.
bool is_der_integer(ByteView field) {
  return field.size() >= 3 && field[0] == 0x02 && field[1] == field.size() - 2 && field[2] < 0x80 &&
         (field.size() == 3 || field[2] != 0 || field[3] >= 0x80);
}

/// BIP 66: a sequence of two integers, then the sighash byte.
bool is_ecdsa_signature(ByteView item) {
  if (item.size() < 9 || item.size() > 73 || item[0] != 0x30 || item[1] != item.size() - 3) {
    return false;
  }
  const ByteView integers = item.subspan(2, item.size() - 3);
  const std::size_t first = 2U + integers[1];
  return first < integers.size() && is_der_integer(integers.first(first)) &&
         is_der_integer(integers.subspan(first));
}

bool is_schnorr_signature(ByteView item) { return item.size() == 64 || item.size() == 65; }

/// SEC 1, 2.3.3, and the hybrid form that early nodes accepted.
bool is_public_key(ByteView item) {
  return (item.size() == 33 && (item[0] == 2 || item[0] == 3)) ||
         (item.size() == 65 && (item[0] == 4 || item[0] == 6 || item[0] == 7));
}

/// BIP 341.
bool is_control_block(ByteView item) {
  return item.size() >= 33 && item.size() % 32 == 1 && (item[0] & 0xFEU) == 0xC0;
}

struct ScriptKeys {
  std::size_t count = 0;
  std::size_t bytes = 0;  ///< With their push opcodes.
  bool multisig = false;
};

ScriptKeys keys_in_script(ByteView script) {
  ScriptKeys keys;
  const bool whole = for_each_operation(script, [&](const Operation& operation) {
    if (is_public_key(operation.data)) {
      ++keys.count;
      keys.bytes += operation.size;
    }
    keys.multisig |= operation.code == kOpCheckMultisig || operation.code == kOpCheckMultisigVerify;
  });
  return whole ? keys : ScriptKeys{};
}

/// BIP 342: a key is any 32 bytes, so only the check after it tells it from a hash or data.
ScriptKeys keys_in_tapscript(ByteView script) {
  ScriptKeys keys;
  Operation before;
  for_each_operation(script, [&](const Operation& operation) {
    if (before.data.size() == 32 &&
        (operation.code == kOpCheckSig || operation.code == kOpCheckSigVerify ||
         operation.code == kOpCheckSigAdd)) {
      ++keys.count;
      keys.bytes += before.size;
    }
    before = operation;
  });
  return keys;
}

bool shows_key(ByteView script) {
  if (script.size() < 34) {
    return false;
  }
  if (script.size() == 34) {
    return script[0] == kOp1 && script[1] == 32;
  }
  if (script.back() == kOpCheckSig) {
    return script[0] == script.size() - 2 && is_public_key(script.subspan(1, script.size() - 2));
  }
  return script.back() == kOpCheckMultisig && script[0] >= kOp1 && script[0] <= kOp16 &&
         keys_in_script(script).count > 0;
}

/// What one input gives up.
struct Spend {
  std::string_view kind;
  std::size_t signatures = 0;
  std::size_t signature_bytes = 0;
  std::size_t keys = 0;  ///< Shown today.
  std::size_t script_bytes_gone = 0;
  std::size_t witness_bytes_gone = 0;
  std::size_t witness_items_gone = 0;

  void count_signature(ByteView signature) {
    ++signatures;
    signature_bytes += signature.size();
  }

  /// Counts an ECDSA signature or a key, and says whether it was one.
  bool count_credential(ByteView item) {
    if (is_ecdsa_signature(item)) {
      count_signature(item);
      return true;
    }
    const bool is_key = is_public_key(item);
    keys += is_key ? 1 : 0;
    return is_key;
  }

  void remove_item(ByteView item) {
    ++witness_items_gone;
    witness_bytes_gone += item_bytes(item.size());
  }

  void shrink_item(ByteView script, const ScriptKeys& found) {
    keys += found.count;
    witness_bytes_gone += item_bytes(script.size()) - item_bytes(script.size() - found.bytes);
  }
};

/// Fills `spend` if the input has the shape of a Taproot spend, and says whether it has.
bool examine_taproot(const Input& input, Spend& spend, SpendCounts& counts) {
  if (!input.script.empty() || input.witness_items == 0) {
    return false;
  }
  std::array<ByteView, 3> last;  // From the end backwards.
  Cursor all(input.witness);
  for (std::size_t i = 0; i < input.witness_items; ++i) {
    last = {all.prefixed(), last[0], last[1]};
  }
  std::size_t items = input.witness_items;
  if (items >= 2 && !last[0].empty() && last[0][0] == kAnnexTag) {
    --items;
    last = {last[1], last[2], {}};
  }
  if (items == 1 && is_schnorr_signature(last[0])) {
    spend.kind = "Taproot key path";
    ++counts.key_path_inputs;
  } else if (items >= 2 && is_control_block(last[0])) {
    spend.kind = "Taproot script path";
    ++counts.script_path_inputs;
    spend.shrink_item(last[1], keys_in_tapscript(last[1]));
    items -= 2;
  } else {
    return false;
  }
  Cursor arguments(input.witness);
  for (std::size_t i = 0; i < items; ++i) {
    if (const ByteView item = arguments.prefixed(); is_schnorr_signature(item)) {
      spend.count_signature(item);
      spend.remove_item(item);
    }
  }
  return true;
}

void examine_script_sig(ByteView script, Spend& spend) {
  std::size_t operations = 0;
  Operation redeem;  // BIP 16: the last push, unless that is a signature or a key.
  for_each_operation(script, [&](const Operation& operation) {
    ++operations;
    redeem = operation;
    if (spend.count_credential(operation.data)) {
      spend.script_bytes_gone += operation.size;
      redeem = {};
    }
  });
  const ScriptKeys found = keys_in_script(redeem.data);
  if (found.count > 0) {
    spend.keys += found.count;
    spend.script_bytes_gone += redeem.size - push_bytes(redeem.data.size() - found.bytes);
  }
  if (operations == 1 && spend.signatures == 1) {
    spend.kind = "P2PK";
  } else if (operations == 2 && spend.signatures == 1 && spend.keys == 1 && found.count == 0) {
    spend.kind = "P2PKH";
  } else if (found.multisig || (operations == spend.signatures + 1 && script[0] == 0)) {
    spend.kind = "multisig";
  }
}

void examine_witness(const Input& input, Spend& spend) {
  Cursor cursor(input.witness);
  ByteView script;  // BIP 141: the last item, unless that is a signature or a key.
  for (std::size_t i = 0; i < input.witness_items; ++i) {
    script = cursor.prefixed();
    if (spend.count_credential(script)) {
      spend.remove_item(script);
      script = {};
    }
  }
  const ScriptKeys found = keys_in_script(script);
  spend.shrink_item(script, found);
  if (found.multisig) {
    spend.kind = "multisig";
  } else if (input.witness_items == 2 && spend.witness_items_gone == 2 && spend.keys == 1) {
    spend.kind = input.script.empty() ? "P2WPKH" : "nested P2WPKH";
  }
}

Spend examine(const Input& input, SpendCounts& counts) {
  Spend spend{.kind = "other script"};
  if (examine_taproot(input, spend, counts)) {
    counts.schnorr_signatures += static_cast<std::int64_t>(spend.signatures);
  } else {
    examine_script_sig(input.script, spend);
    examine_witness(input, spend);
    counts.ecdsa_signatures += static_cast<std::int64_t>(spend.signatures);
  }
  return spend.signatures > 0 ? spend : Spend{};
}

void replace_credentials(const WireTransaction& wire, Transaction& record, SpendCounts& counts) {
  std::size_t stripped = wire.stripped_size();
  std::size_t witness = 2;  // Marker and flag.
  for (const Input& input : wire.inputs) {
    const Spend spend = examine(input, counts);
    const std::size_t keys = std::max(spend.keys, spend.signatures);
    stripped -=
        item_bytes(input.script.size()) - item_bytes(input.script.size() - spend.script_bytes_gone);
    const std::size_t items =
        input.witness_items - spend.witness_items_gone + spend.signatures + keys;
    witness += compact_size_bytes(items) + input.witness.size() - spend.witness_bytes_gone;
    if (spend.signatures > 0) {
      const bool alike = record.credentials.signatures == 0 || record.kind == spend.kind;
      record.kind = alike ? spend.kind : "mixed inputs";
    }
    record.credentials.signatures += static_cast<std::int64_t>(spend.signatures);
    record.credentials.keys += static_cast<std::int64_t>(keys);
    record.credentials.signature_bytes += static_cast<std::int64_t>(spend.signature_bytes);
  }
  if (record.credentials.signatures > 0) {
    record.kept_bytes = static_cast<std::int64_t>(stripped + witness);
    record.kept_witness_bytes = static_cast<std::int64_t>(witness);
  }
}

}  // namespace

Transaction describe(const WireTransaction& wire, SpendCounts& counts) {
  Transaction record{.kind = wire.spends_nothing ? "coinbase" : "no signature",
                     .is_coinbase = wire.spends_nothing};
  record.kept_bytes = record.bytes = static_cast<std::int64_t>(wire.bytes.size());
  record.kept_witness_bytes = record.witness_bytes =
      static_cast<std::int64_t>(wire.bytes.size() - wire.stripped_size());
  for (const Output& output : wire.outputs) {
    record.output_value += output.value;
    record.exposed_value += shows_key(output.script) ? output.value : 0;
  }
  if (!record.is_coinbase) {
    replace_credentials(wire, record, counts);
  }
  return record;
}

}  // namespace pqledger::blocks::bitcoin
