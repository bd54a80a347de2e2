// Reads the base 91 in which a page holds its engine. src/report/base91.rs writes and describes it.

const BASE = 91;
const FIRST_DIGIT = "#".charCodeAt(0);
const SKIPPED_DIGIT = "<".charCodeAt(0);
const BITS_IN_PAIR = 13;
const BITS_IN_LONE_DIGIT = 6;

function digitCode(value: number): number {
  const code = FIRST_DIGIT + value;
  return code < SKIPPED_DIGIT ? code : code + 1;
}

/** The value of each pair of digits, by their two bytes as a little-endian number. */
const PAIR_VALUES = new Uint16Array(1 << 15);
for (let value = 0; value < 1 << BITS_IN_PAIR; value++) {
  PAIR_VALUES[digitCode(value % BASE) | (digitCode(Math.floor(value / BASE)) << 8)] = value;
}

export function decodeBase91(text: string): Uint8Array<ArrayBuffer> {
  const totalBits = (text.length >> 1) * BITS_IN_PAIR + (text.length % 2) * BITS_IN_LONE_DIGIT;
  // A zero after it makes a pair of any lone digit at the end.
  const digits = new TextEncoder().encode(text + String.fromCharCode(FIRST_DIGIT));
  const pairs = new Uint16Array(digits.buffer, 0, digits.length >> 1);
  const byteCount = totalBits >> 3;
  // Each pair is written as four bytes, so the last needs room past the end.
  const output = new DataView(new ArrayBuffer(byteCount + 4));
  for (let index = 0; index < pairs.length; index++) {
    const firstBit = index * BITS_IN_PAIR;
    const offset = firstBit >> 3;
    const bits = PAIR_VALUES[pairs[index]!]! << (firstBit & 7);
    output.setUint32(offset, output.getUint8(offset) | bits, true);
  }
  return new Uint8Array(output.buffer, 0, byteCount);
}
