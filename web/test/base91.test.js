// The page reads base 91 as the engine's crate writes it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { transformSync } from "esbuild";

import { encodeBase91 } from "./base91.js";
import { projectRoot } from "./command-line.js";

const source = readFileSync(join(projectRoot, "web/src/base91.ts"), "utf8");
const { code } = transformSync(source, { loader: "ts" });
const { decodeBase91 } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

test("bytes of every length come back whole from base 91", () => {
  const samples = readFileSync(join(projectRoot, "tests/data/base91.txt"), "utf8");
  for (const [length, text] of samples.trimEnd().split("\n").entries()) {
    const bytes = Uint8Array.from({ length }, (_, index) => 255 - 9 * index);
    assert.equal(encodeBase91(bytes), text);
    assert.deepEqual(decodeBase91(text), bytes);
  }
});
