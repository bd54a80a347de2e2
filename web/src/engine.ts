// Schedules requests on a worker. The core keeps nothing, so a worker can be ended at any time.

import type { FromWorker, Problem, Requests, Result, ToWorker } from "./protocol";

interface Job {
  op: string;
  request: string;
  settle(result: Result<never>): void;
  onProgress?(share: number): void;
}

export interface Watch {
  signal?: AbortSignal;
  onProgress?(share: number): void;
}

/** Unwanted work that ends this soon is cheaper to wait for than a new worker. */
const GRACE_MS = 300;
const CANCELLED: Problem = { kind: "cancelled", words: "Cancelled." };

export function embedded(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

const script = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));

function unpacked(id: string, type: string): Response {
  const letters = atob(embedded(id));
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** The core is compiled once, for every worker that there will be. */
const beginning = (async (): Promise<ToWorker> => {
  const [module, builtIn] = await Promise.all([
    WebAssembly.compileStreaming(unpacked("engine", "application/wasm")),
    unpacked("built-in", "application/json").text(),
  ]);
  return { module, builtIn };
})();

class Engine {
  private worker?: Worker;
  private running?: Job;
  private waiting: Job[] = [];

  /** One that `isSteady` finishes even what is no longer wanted, and so keeps its caches. */
  constructor(private readonly isSteady = false) {
    this.work();
  }

  ask<Op extends keyof Requests>(
    op: Op,
    given: Requests[Op][0],
    { signal, onProgress }: Watch = {},
  ): Promise<Result<Requests[Op][1]>> {
    return new Promise((settle) => {
      const job: Job = { op, request: JSON.stringify({ op, ...given }), settle, onProgress };
      signal?.addEventListener("abort", () => this.cancel(job));
      this.waiting.push(job);
      this.work();
    });
  }

  private cancel(job: Job): void {
    job.settle({ problem: CANCELLED });
    job.onProgress = undefined;
    this.waiting = this.waiting.filter((other) => other !== job);
    if (!this.isSteady) setTimeout(() => this.running === job && this.end(CANCELLED), GRACE_MS);
  }

  private spawn(): Worker {
    const worker = new Worker(script);
    worker.onerror = (event): void => this.fail(event.message);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      if (worker !== this.worker) return;
      if ("share" in data) this.running?.onProgress?.(data.share);
      else if ("failure" in data) this.fail(data.failure);
      else this.finish(JSON.parse(data.reply));
    };
    this.send(worker);
    return worker;
  }

  /** With no message, it sends the core itself. */
  private send(worker: Worker, message?: ToWorker): void {
    beginning
      .then((core) => worker.postMessage(message ?? core))
      .catch((failure) => worker === this.worker && this.fail(String(failure)));
  }

  private work(): void {
    if (this.running) return;
    const job = (this.running = this.waiting.shift());
    try {
      this.worker ??= this.spawn();
      if (job) this.send(this.worker, { op: job.op, request: job.request });
    } catch (failure) {
      this.fail(String(failure));
    }
  }

  private finish(result: Result<never>): void {
    this.running?.settle(result);
    this.running = undefined;
    if (this.waiting.length) this.work();
  }

  private end(problem: Problem): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish({ problem });
  }

  private fail(why: string): void {
    const words = `The page's engine stopped (${why}). Your work is as it was.`;
    this.end({ kind: "wrong", words });
  }
}

/** For forms and edits, which must never wait behind long work. */
export const clerk = new Engine(true);
/** For odds. */
export const reckoner = new Engine();
