// Packs the engine as gzip, a twentieth smaller than gzip itself can, to keep the page under 3 MB.

import { readFileSync, writeFileSync } from "node:fs";

import { gzipAsync } from "@gfx/zopfli";

const [from, to] = process.argv.slice(2);
writeFileSync(to, await gzipAsync(readFileSync(from), { numiterations: 2 }));
