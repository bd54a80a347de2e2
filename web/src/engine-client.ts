// Queues requests to the engine, which runs in a worker. The engine keeps nothing but caches, so a
// worker can be terminated at any time.

import { compileEngine, embeddedText, readStartRequest, showWrittenReport } from "./embedded";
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

async function prepareSetupMessage(): Promise<ToWorker> {
  const [module, builtIn] = await Promise.all([compileEngine(), readStartRequest()]);
  return { module, builtIn };
}

const workerScript = new Blob([embeddedText("worker")], { type: "text/javascript" });
const workerUrl = URL.createObjectURL(workerScript);

/** The first message to each worker. The engine is compiled once, for all of them. */
const setupMessage = prepareSetupMessage();

function spawnWorker(): Worker {
  const worker = new Worker(workerUrl);
  // A failure to compile is reported by the first request, which waits for the same promise.
  setupMessage.then((setup) => worker.postMessage(setup)).catch(() => {});
  return worker;
}

interface ClientOptions {
  /** A client that does not terminate its worker finishes cancelled jobs, and keeps its caches. */
  terminatesOnCancel: boolean;
  /** If this client is idle when the first worker is needed, its worker is taken over. */
  donor?: EngineClient;
}

/** Sends requests to one worker, one at a time and in order. */
class EngineClient {
  private worker?: Worker;
  private runningJob?: Job;
  private queue: Job[] = [];
  private hasHadWorker = false;
  /** It settles when the latest request so far has its result. */
  lastResult: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: ClientOptions) {}

  /** Starts a worker if there is none, so that the next request need not wait for one. */
  prepare(): void {
    try {
      this.worker ??= this.adopt(spawnWorker());
    } catch {
      // The next request tries again, and reports the failure.
    }
  }

  request<Op extends RequestOp>(
    op: Op,
    params: ParamsOf<Op>,
    { signal, onProgress }: RequestOptions = {},
  ): Promise<Result<ReplyOf<Op>>> {
    const result = new Promise<Result<ReplyOf<Op>>>((resolve) => {
      const request = JSON.stringify({ op, ...params });
      const job: Job = { op, request, resolve, onProgress };
      signal?.addEventListener("abort", () => this.cancel(job));
      this.queue.push(job);
      this.startNextJob();
    });
    this.lastResult = result;
    return result;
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

  /** Gives up this client's worker, unless it is at work. */
  private release(): Worker | undefined {
    if (this.runningJob) return undefined;
    const { worker } = this;
    this.worker = undefined;
    return worker;
  }

  /** Takes over the messages of a worker. */
  private adopt(worker: Worker): Worker {
    this.hasHadWorker = true;
    worker.onerror = (event): void => this.fail(event.message);
    worker.onmessage = (event: MessageEvent<FromWorker>): void => {
      if (worker === this.worker) this.receive(event.data);
    };
    return worker;
  }

  private obtainWorker(): Worker {
    const donor = this.hasHadWorker ? undefined : this.options.donor;
    return this.adopt(donor?.release() ?? spawnWorker());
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

  /** Posts `message` once the engine is compiled, and so after the setup message. */
  private post(worker: Worker, message: ToWorker): void {
    setupMessage
      .then(() => worker.postMessage(message))
      .catch((error) => {
        if (worker === this.worker) this.fail(String(error));
      });
  }

  private startNextJob(): void {
    if (this.runningJob) return;
    const job = this.queue.shift();
    if (!job) return;
    this.runningJob = job;
    try {
      this.worker ??= this.obtainWorker();
      this.post(this.worker, { op: job.op, request: job.request });
    } catch (error) {
      this.fail(String(error));
    }
  }

  private finishJob(result: Result<never>): void {
    this.runningJob?.resolve(result);
    this.runningJob = undefined;
    this.startNextJob();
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
      showWrittenReport();
    }
    this.terminateWorker({ kind: "invalid", message });
  }
}

/** Serves forms and edits, which must never wait behind a long calculation. */
export const formEngine = new EngineClient({ terminatesOnCancel: false });
/** Calculates odds, which may take long and can be cancelled. */
export const oddsEngine = new EngineClient({ terminatesOnCancel: true, donor: formEngine });

/**
 * One worker opens the page and gives the first answer, since starting another at the same time
 * would delay that. This starts the other, once any answer that is under way has been drawn.
 */
export async function startSecondWorker(): Promise<void> {
  await oddsEngine.lastResult;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  formEngine.prepare();
  oddsEngine.prepare();
}
