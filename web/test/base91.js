// Writes bytes as src/report/base91.rs does, so that a test can put another engine into a page.

/** The digits are the characters from "#" to "~", without "<". */
function digit(value) {
  const code = "#".charCodeAt(0) + value;
  return String.fromCharCode(code < "<".charCodeAt(0) ? code : code + 1);
}

function twoDigits(value) {
  return digit(value % 91) + digit(Math.floor(value / 91));
}

export function encodeBase91(bytes) {
  let text = "";
  let bits = 0;
  let bitCount = 0;
  for (const byte of bytes) {
    bits |= byte << bitCount;
    bitCount += 8;
    if (bitCount >= 13) {
      text += twoDigits(bits & 0x1fff);
      bits >>= 13;
      bitCount -= 13;
    }
  }
  if (bitCount > 6) return text + twoDigits(bits);
  return bitCount > 0 ? text + digit(bits) : text;
}
