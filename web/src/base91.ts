// Reads the base 91 in which a page holds its engine. src/report/base91.rs writes and describes it.

const BASE = 91;
const FIRST_DIGIT = "#".charCodeAt(0);
const SKIPPED_DIGIT = "<".charCodeAt(0);
const BITS_IN_PAIR = 13;
const BITS_IN_LONE_DIGIT = 6;

function digitValue(code: number): number {
  return code - FIRST_DIGIT - Number(code > SKIPPED_DIGIT);
}

export function decodeBase91(text: string): Uint8Array<ArrayBuffer> {
  const pairCount = text.length >> 1;
  const totalBits = pairCount * BITS_IN_PAIR + (text.length % 2) * BITS_IN_LONE_DIGIT;
  const bytes = new Uint8Array(totalBits >> 3);
  let written = 0;
  let bits = 0;
  let bitCount = 0;
  for (let index = 0; index < 2 * pairCount; index += 2) {
    const pair = digitValue(text.charCodeAt(index)) + BASE * digitValue(text.charCodeAt(index + 1));
    bits |= pair << bitCount;
    for (bitCount += BITS_IN_PAIR; bitCount >= 8; bitCount -= 8) {
      bytes[written++] = bits;
      bits >>= 8;
    }
  }
  if (written < bytes.length) {
    bytes[written] = bits | (digitValue(text.charCodeAt(text.length - 1)) << bitCount);
  }
  return bytes;
}
