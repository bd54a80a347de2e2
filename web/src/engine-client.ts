// Queues requests to the engine, which runs in a worker. The engine keeps nothing but caches, so a
// worker can be terminated at any time.

import { decodeBase91 } from "./base91";
import type {
  FromWorker,
  ParamsOf,
  Problem,
  ReplyOf,
  RequestOp,
  Result,
  ToWorker,
} from "./protocol";

interface Job {
  op: RequestOp;
  /** The whole request, as JSON. */
  request: string;
  resolve(result: Result<never>): void;
  onProgress?(fractionDone: number): void;
}

export interface RequestOptions {
  signal?: AbortSignal;
  onProgress?(fractionDone: number): void;
}

/** A cancelled job that ends this soon is cheaper to wait for than a new worker is to start. */
const CANCEL_GRACE_MS = 300;
const CANCELLED: Problem = { kind: "cancelled", message: "Cancelled." };

/** Whether any worker has yet answered, which shows that this browser can run the engine. */
let hasEngineStarted = false;

/** Returns the text of the script element with this id, which was written into the page. */
export function embeddedText(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

function decompress(bytes: Uint8Array<ArrayBuffer>, contentType: string): Response {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": contentType } });
}

async function compileEngine(): Promise<ToWorker> {
  const [module, builtIn] = await Promise.all([
    WebAssembly.compileStreaming(
      decompress(decodeBase91(embeddedText("engine")), "application/wasm"),
    ),
    decompress(decodeBase64(embeddedText("built-in")), "application/json").text(),
  ]);
  return { module, builtIn };
}

const workerScript = new Blob([embeddedText("worker")], { type: "text/javascript" });
const workerUrl = URL.createObjectURL(workerScript);

/** The first message to each worker. The engine is compiled once, for all of them. */
const setupMessage = compileEngine();

/** Sends requests to one worker, one at a time and in order. */
class EngineClient {
  private worker?: Worker;
  private runningJob?: Job;
  private queue: Job[] = [];

  /** A client that does not terminate its worker finishes cancelled jobs, and keeps its caches. */
  constructor(private readonly options: { terminatesOnCancel: boolean }) {
    // With nothing queued, this starts the worker, so that it is ready for the first request.
    this.startNextJob();
  }

  request<Op extends RequestOp>(
    op: Op,
    params: ParamsOf<Op>,
    { signal, onProgress }: RequestOptions = {},
  ): Promise<Result<ReplyOf<Op>>> {
    return new Promise((resolve) => {
      const request = JSON.stringify({ op, ...params });
      const job: Job = { op, request, resolve, onProgress };
      signal?.addEventListener("abort", () => this.cancel(job));
      this.queue.push(job);
      this.startNextJob();
    });
  }

  private cancel(job: Job): void {
    job.resolve({ problem: CANCELLED });
    job.onProgress = undefined;
    this.queue = this.queue.filter((queued) => queued !== job);
    if (!this.options.terminatesOnCancel) return;
    setTimeout(() => {
      if (this.runningJob === job) this.terminateWorker(CANCELLED);
    }, CANCEL_GRACE_MS);
  }

  private spawnWorker(): Worker {
    const worker = new Worker(workerUrl);
    worker.onerror = (event): void => this.fail(event.message);
    worker.onmessage = (event: MessageEvent<FromWorker>): void => {
      if (worker === this.worker) this.receive(event.data);
    };
    this.post(worker);
    return worker;
  }

  private receive(message: FromWorker): void {
    if ("share" in message) {
      this.runningJob?.onProgress?.(message.share);
    } else if ("failure" in message) {
      this.fail(message.failure);
    } else {
      hasEngineStarted = true;
      this.finishJob(JSON.parse(message.reply));
    }
  }

  /** Posts `message` once the engine is compiled. With no message, it posts the setup message. */
  private post(worker: Worker, message?: ToWorker): void {
    setupMessage
      .then((setup) => worker.postMessage(message ?? setup))
      .catch((error) => {
        if (worker === this.worker) this.fail(String(error));
      });
  }

  private startNextJob(): void {
    if (this.runningJob) return;
    const job = this.queue.shift();
    this.runningJob = job;
    try {
      this.worker ??= this.spawnWorker();
      if (job) this.post(this.worker, { op: job.op, request: job.request });
    } catch (error) {
      this.fail(String(error));
    }
  }

  private finishJob(result: Result<never>): void {
    this.runningJob?.resolve(result);
    this.runningJob = undefined;
    if (this.queue.length > 0) this.startNextJob();
  }

  /** Terminates the worker, and gives `problem` as the result of the job that it was running. */
  private terminateWorker(problem: Problem): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finishJob({ problem });
  }

  private fail(reason: string): void {
    let message = `The page's engine stopped (${reason}). Your work is as it was.`;
    if (!hasEngineStarted) {
      message =
        `This browser cannot start the page's engine (${reason}). It needs Safari 16.4 or later, ` +
        "outside Lockdown Mode, or a recent Chrome or Firefox. The tables below need no engine.";
      // This shows the report as it was written.
      document.documentElement.classList.remove("scripted");
    }
    this.terminateWorker({ kind: "invalid", message });
  }
}

/** Serves forms and edits, which must never wait behind a long calculation. */
export const formEngine = new EngineClient({ terminatesOnCancel: false });
/** Calculates odds, which may take long and can be cancelled. */
export const oddsEngine = new EngineClient({ terminatesOnCancel: true });
