// Quantities as the flags read them (base/units.cpp), and numbers as the tables write them.

/** What the reader typed cannot be used. The message is for the reader. */
class InputError extends Error {}

/** @typedef {Record<string, number>} Units */

/** @type {Units} */
const BYTE_UNITS = {
  "": 1, b: 1, byte: 1, bytes: 1, kb: 1e3, mb: 1e6, gb: 1e9, tb: 1e12,
  kib: 1024, mib: 1048576, gib: 1073741824, tib: 1099511627776,
};

/** @type {Units} */
const TIME_UNITS = {
  "": 1, ns: 1e-9, us: 1e-6, µs: 1e-6, ms: 1e-3, s: 1, sec: 1, second: 1, seconds: 1,
  min: 60, minute: 60, minutes: 60, h: 3600, d: 86400,
};

/** @type {Units} */
const COUNT_UNITS = { "": 1, k: 1e3, m: 1e6, million: 1e6, g: 1e9 };

/** @type {(text: string, units: Units) => number} */
function parseQuantity(text, units) {
  if (text.includes(",")) {
    throw new InputError("has a comma, which may mark decimals or thousands");
  }
  const [, digits = "", exponent = "", unit = ""] =
    /^(-?(?:\d+\.?\d*|\.\d+))([eE][-+]?\d+)?[ \t]*(.*)$/.exec(text) ?? [];
  const number = Number(digits + exponent);
  if (digits === "" || !Number.isFinite(number) || (number === 0 && Number(digits) !== 0)) {
    throw new InputError("does not start with a usable number");
  }
  if (number < 0) {
    throw new InputError("is negative");
  }
  const name = unit.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  if (!Object.hasOwn(units, name)) {
    throw new InputError("has an unknown unit");
  }
  // Dividing keeps 400ms at the double nearest to 0.4.
  return units[name] < 1 ? number / Math.round(1 / units[name]) : Math.abs(number) * units[name];
}

/** @type {(text: string) => number} */
function parseBytes(text) {
  if (/[KMG]b$/.test(text)) {
    throw new InputError("may mean bits or bytes");
  }
  const bytes = parseQuantity(text, BYTE_UNITS);
  // 4.35 * 10^6 comes out just under 4,350,000.
  const whole = Math.floor(bytes * (1 + 4e-16));
  if (!/[kmgi]/i.test(text) && bytes > whole) {
    throw new InputError("is not a whole number of bytes");
  }
  return whole;
}

/** @type {(text: string) => number} */
function parseCount(text) {
  const count = parseQuantity(text, COUNT_UNITS);
  if (Math.abs(count - Math.round(count)) > 4e-16 * count) {
    throw new InputError("is not a whole number");
  }
  return Math.round(count);
}

/**
 * Each takes trimmed text, and throws an InputError that continues a sentence about it.
 * @type {Record<string, (text: string) => number>}
 */
const PARSERS = {
  bytes: parseBytes,
  count: parseCount,
  limit: (text) => (/b$/i.test(text) ? parseBytes(text) : parseCount(text)),
  seconds: (text) => parseQuantity(text, TIME_UNITS),
};

/** @type {(value: number, decimals: number) => string} */
function withDecimals(value, decimals) {
  if (value >= 1e21) {
    return value.toExponential(decimals);
  }
  let text = value.toFixed(decimals);
  // toFixed() rounds an exact half up, where the tables round it to even.
  const last = Number(text.slice(-1));
  if ((value * (2 << decimals)) % 2 === 1 && last % 2 === 1) {
    text = text.slice(0, -1) + (last - 1);
  }
  return text.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/**
 * At least three significant digits; the whole part is never rounded away.
 * @type {(value: number) => string}
 */
function withThreeDigits(value) {
  const scientific = value.toExponential(2);
  if (value > 0 && value < 1e-9) {
    return scientific;
  }
  return withDecimals(value, value > 0 ? Math.max(0, 2 - Number(scientific.split("e")[1])) : 0);
}
