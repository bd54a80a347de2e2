// Chooses an order for the engine's functions in which it compresses well. Gzip finds repeats only
// within 32 kB, so functions that share much of their code should lie side by side.

/** Two functions are alike by how many runs of this many bytes they share. */
const RUN_LENGTH = 6;
/** A run that is in more functions than this says nothing of which belong together. */
const MAX_SHARERS = 200;
/** The pull of a function on those like it fades over about this many bytes after it. */
const FADING_DISTANCE = 16_000;

/**
 * Returns a hash of each distinct run of bytes in a function.
 * @param {Buffer} body
 */
function hashRuns(body) {
  const hashes = new Set();
  for (let start = 0; start + RUN_LENGTH <= body.length; start++) {
    let hash = 0;
    for (let offset = start; offset < start + RUN_LENGTH; offset++) {
      hash = Math.imul(hash, 0x01000193) + body[offset];
    }
    hashes.add(hash >> 2);
  }
  return hashes;
}

/**
 * Returns the indexes of the functions, each followed by the one most like those just before it.
 * @param {Buffer[]} bodies
 */
export function orderBySimilarity(bodies) {
  const runs = bodies.map(hashRuns);
  /** @type {Map<number, number[]>} */
  const sharersByRun = new Map();
  for (const [index, hashes] of runs.entries()) {
    for (const hash of hashes) {
      if (!sharersByRun.has(hash)) sharersByRun.set(hash, []);
      sharersByRun.get(hash)?.push(index);
    }
  }

  // A long function shares more runs by chance alone.
  const weights = runs.map((hashes) => 1 / Math.sqrt(hashes.size + 8));
  const pulls = new Float64Array(bodies.length);
  const unplaced = new Set(bodies.keys());
  const order = [];
  while (unplaced.size > 0) {
    let next = 0;
    let strongestPull = -1;
    for (const index of unplaced) {
      if (pulls[index] * weights[index] > strongestPull) {
        next = index;
        strongestPull = pulls[index] * weights[index];
      }
    }
    unplaced.delete(next);
    order.push(next);

    const fading = Math.exp(-bodies[next].length / FADING_DISTANCE);
    for (const index of unplaced) pulls[index] *= fading;
    for (const hash of runs[next]) {
      const sharers = sharersByRun.get(hash) ?? [];
      if (sharers.length > MAX_SHARERS) continue;
      for (const index of sharers) pulls[index] += 1 / sharers.length;
    }
  }
  return order;
}
