// The part of the first-order model that the panel's inputs move. what_if_section() works out the
// rest. Operations keep the order that they have in src/model, so that every bit agrees.

/**
 * @typedef {object} Form One kind of transaction, but for its fixed bytes.
 * @property {number} fixed_share What compression leaves of those.
 * @property {number[]} bytes Its other parts.
 * @property {number[][]} costs Their costs, in each budget.
 *
 * @typedef {{share: number, first: Mix, second: Mix} | Form} Mix `share` of the first, and the
 *     rest of the second.
 *
 * @typedef {object} Proof
 * @property {number} bytes
 * @property {number | null} signatures That one proof covers, if it has a limit.
 * @property {number} tx_signatures Of the new scheme, in a mean transaction.
 * @property {number[]} prices Of a byte, in each budget.
 *
 * @typedef {object} Traffic
 * @property {Record<string, Mix>} by_key
 * @property {number} overhead_bytes
 * @property {number} reserved_cost In the first budget.
 * @property {Proof | null} proof
 *
 * @typedef {object} Checking
 * @property {Record<string, number>} tx_us
 * @property {number} votes_us
 * @property {number | null} proving_tps
 * @property {[number, number][]} speedups Threads and their gain, ascending.
 *
 * @typedef {{label: string, traffic: Traffic, checking: Checking | null}} Scheme
 *
 * @typedef {object} Model
 * @property {{name: string, input: string, transaction: number, fixed_byte: number}[]} budgets
 *     With the input that holds the limit, if there is one, and two prices.
 * @property {[number, number][]} prefixes Sizes, ascending, from which a transaction has a prefix
 *     of so many bytes.
 * @property {boolean} cut_when_full
 * @property {number} bytes_per_s The uplink, times its share of the interval.
 * @property {Traffic} baseline
 * @property {Scheme[]} schemes
 *
 * @typedef {{key: string, numbers: Record<string, number>}} Settings By the inputs' names.
 *
 * @typedef {object} Space
 * @property {string} budget
 * @property {number} tx_per_block
 * @property {number} capacity_tps
 * @property {number} propagation_tps
 *
 * @typedef {Space & {retention_percent: number | null, verify_tps: number | null,
 *     limit: string | null}} Bounds
 */

const ENDLESS = 0x10000000000000;

/**
 * As std::lerp, for a share from 0 to 1 and ends that are not negative.
 * @type {(from: number, to: number, share: number) => number}
 */
function lerp(from, to, share) {
  if (from === 0 || to === 0 || share === 1) {
    return share * to + (1 - share) * from;
  }
  return (to > from ? Math.min : Math.max)(to, from + share * (to - from));
}

/** @type {(first: number, others: number[]) => number} */
const sum = (first, others) => others.reduce((total, one) => total + one, first);

/** @type {(model: Model, mix: Mix, fixedBytes: number) => {bytes: number, costs: number[]}} */
function meanTransaction(model, mix, fixedBytes) {
  if ("share" in mix) {
    const first = meanTransaction(model, mix.first, fixedBytes);
    const second = meanTransaction(model, mix.second, fixedBytes);
    return {
      bytes: lerp(second.bytes, first.bytes, mix.share),
      costs: first.costs.map((cost, i) => lerp(second.costs[i], cost, mix.share)),
    };
  }
  const fixed = fixedBytes * mix.fixed_share;
  const inner = sum(fixed, mix.bytes);
  const prefix = model.prefixes.filter(([from]) => from <= Math.ceil(inner)).at(-1)?.[1] ?? 0;
  return {
    bytes: inner + prefix,
    costs: model.budgets.map((budget, i) =>
      sum(budget.transaction + budget.fixed_byte * (fixed + prefix), mix.costs[i])),
  };
}

/** @type {(room: number, taken: (count: number) => number) => number} */
function mostWithin(room, taken) {
  // Shares and intervals are decimal fractions, so an exact fit may come out a few ulps short.
  const allowed = room * (1 + 2e-15);
  let fits = 0;
  for (let step = ENDLESS / 2; step >= 1; step /= 2) {
    fits += taken(fits + step) <= allowed ? step : 0;
  }
  return fits === ENDLESS - 1 ? ENDLESS : fits;
}

/** @type {(proof: Proof | null, count: number) => number} */
function proofBytes(proof, count) {
  if (proof === null || count * proof.tx_signatures === 0) {
    return 0;
  }
  return proof.bytes *
    (proof.signatures ? Math.ceil((count * proof.tx_signatures) / proof.signatures) : 1);
}

/**
 * C1 and C3.
 * @type {(model: Model, traffic: Traffic, settings: Settings) => Space}
 */
function spaceOf(model, traffic, { key, numbers }) {
  const { proof } = traffic;
  const mean = meanTransaction(model, traffic.by_key[key], numbers["fixed-bytes"]);
  const counts = model.budgets.map(({ input }, i) =>
    input === "" ? ENDLESS : mostWithin(numbers[input], (n) =>
      n * mean.costs[i] + proofBytes(proof, n) * (proof?.prices[i] ?? 0) +
      (i === 0 ? traffic.reserved_cost : 0)));
  const count = Math.min(...counts);
  if (count === ENDLESS) {
    throw new InputError(
      "A transaction would take no room in any of the ledger's budgets; give it fixed bytes.");
  }
  /** @type {(n: number) => number} */
  const blockBytes = (n) => n * mean.bytes + (traffic.overhead_bytes + proofBytes(proof, n));
  const cut = model.cut_when_full && count > 0;
  return {
    budget: model.budgets[counts.indexOf(count)].name,
    tx_per_block: count,
    capacity_tps: cut ? Infinity : count / numbers.interval,
    propagation_tps: cut
      ? (model.bytes_per_s * count) / blockBytes(count)
      : mostWithin(model.bytes_per_s * numbers.interval, blockBytes) / numbers.interval,
  };
}

/** @type {(speedups: [number, number][], cores: number) => number} */
function speedupOf(speedups, cores) {
  const [below, gain] = speedups.filter(([threads]) => threads < cores).at(-1) ?? [1, 1];
  const above = speedups.find(([threads]) => threads >= cores);
  return above ? lerp(gain, above[1], (cores - below) / (above[0] - below))
               : gain * (cores / below);
}

/**
 * C2.
 * @type {(checking: Checking, settings: Settings) => number}
 */
function verifyRate(checking, { numbers, key }) {
  const spareUs =
    1e6 * speedupOf(checking.speedups, numbers.cores) - checking.votes_us / numbers.interval;
  return Math.min(Math.max(0, spareUs) / checking.tx_us[key], checking.proving_tps ?? Infinity);
}

/** @type {(space: Space, verifyTps: number | null) => string | null} */
function limitOf(space, verifyTps) {
  if (verifyTps === null) {
    return space.tx_per_block === 0 ? "C1" : null;
  }
  if (space.propagation_tps < Math.min(space.capacity_tps, verifyTps)) {
    return "C3";
  }
  return verifyTps < space.capacity_tps ? "C2" : "C1";
}

/**
 * One result for each of the model's schemes.
 * @type {(model: Model, settings: Settings) => Bounds[]}
 */
function boundsOf(model, settings) {
  const today = spaceOf(model, model.baseline, settings);
  return model.schemes.map(({ traffic, checking }) => {
    const space = spaceOf(model, traffic, settings);
    const kept = space.capacity_tps === Infinity ? "propagation_tps" : "tx_per_block";
    const verifyTps = checking && verifyRate(checking, settings);
    return {
      ...space,
      retention_percent: today.tx_per_block > 0 ? (100 * space[kept]) / today[kept] : null,
      verify_tps: verifyTps,
      limit: limitOf(space, verifyTps),
    };
  });
}
