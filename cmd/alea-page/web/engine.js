// Asks things of alea, which runs in a worker so that the page never waits for it.

/** @import { Problem, Reply, Request } from './protocol.js' */
import { fromSevenBits, transform } from './bytes.js';
import { byId } from './dom.js';

/** @typedef {{replies: Reply[], problem?: Problem}} Answer */
/** @typedef {{request: Request, receive: (reply: Reply) => void, settle: (problem?: Problem) => void}} Job */

const LONGEST_SECONDS = 60; // the engine's own limit
const OVERRUN_SECONDS = 3; // for work that cannot look at the clock
const GRACE_MS = 300; // unwanted work that ends this soon costs less than a new worker
const BLOATED_BYTES = 128 << 20; // a worker never gives memory back

/** @type {Problem} */
export const STOPPED = { message: 'stopped', lost: true };
const CRASHED = {
  message: 'this needs more memory or deeper nesting than the browser allows',
  hint: 'use fewer or smaller dice, or run it with the alea command, which has higher limits',
  lost: true,
};
const OVERRAN = { message: "this took longer than the page's limit", hint: CRASHED.hint, late: true, lost: true };
const UNSUPPORTED = {
  message: 'alea could not start',
  hint: 'it needs a browser from 2023 or later with WebAssembly turned on, and the whole of this file',
  lost: true,
};

// The module ends the page, so that all the rest can be shown while it is on its way.
const parsed = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));
const compiled = parsed.then(async () => {
  const packed = byId('module', HTMLScriptElement);
  packed.remove();
  const bytes = await transform(fromSevenBits(packed.text), new DecompressionStream('gzip'));
  const script = new Blob([byId('worker', HTMLScriptElement).text], { type: 'text/javascript' });
  return { module: await WebAssembly.compile(bytes), script: URL.createObjectURL(script) };
});

/** @type {[string, Uint8Array][]} */
let files = [];

/**
 * Sets the files that programs may read.
 * @param {Map<string, Uint8Array>} named
 */
export function provideFiles(named) {
  files = [...named];
}

/** One worker, started when it is needed, and the requests that wait for it. */
export class Engine {
  /** @type {'absent' | 'starting' | 'ready'} */
  #state = 'absent';
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */
  #current;
  /** @type {typeof files | undefined} */
  #filesSent;
  #memory = 0;
  #watchdog = 0;

  get idle() {
    return this.#state === 'ready' && !this.#current;
  }

  /** Starts the worker ahead of the first request. */
  warmUp() {
    if (this.#state === 'absent') this.#start().catch(() => this.#crash());
  }

  /**
   * Answers a request. Once the signal aborts, the answer is STOPPED at once.
   * @param {Request} request
   * @param {AbortSignal} [signal]
   * @param {(reply: Reply) => void} [watch] Sees each reply as it comes.
   * @returns {Promise<Answer>}
   */
  ask(request, signal, watch) {
    return new Promise((resolve) => {
      /** @type {Reply[]} */
      const replies = [];
      /** @type {Job} */
      const job = {
        request,
        receive(reply) {
          if (signal?.aborted) return;
          if (!reply.advice && !reply.inputs && !reply.rolling) replies.push(reply);
          watch?.(reply);
        },
        settle: (problem) => resolve({ replies, problem }),
      };
      signal?.addEventListener('abort', () => this.#abandon(job));
      this.#waiting.push(job);
      this.#next();
    });
  }

  /** @param {Job} job */
  #abandon(job) {
    job.settle(STOPPED);
    this.#waiting = this.#waiting.filter((other) => other !== job);
    if (job === this.#current) this.#allow(GRACE_MS);
  }

  /** @param {number} milliseconds */
  #allow(milliseconds) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#discard(OVERRAN), milliseconds);
  }

  #next() {
    const job = this.#waiting[0];
    if (!job || this.#current || this.#state === 'starting') return;
    if (!this.#worker) {
      this.warmUp();
    } else if (this.#memory > BLOATED_BYTES && ['run', 'adjust', 'chances'].includes(job.request.op)) {
      this.#discard();
    } else {
      this.#current = this.#waiting.shift();
      this.#worker.postMessage({ request: JSON.stringify(job.request), files: files === this.#filesSent ? undefined : files });
      this.#filesSent = files;
      this.#allow(1000 * ((job.request.seconds ?? LONGEST_SECONDS) + OVERRUN_SECONDS));
    }
  }

  async #start() {
    this.#state = 'starting';
    const { module, script } = await compiled;
    this.#worker = new Worker(script);
    this.#worker.onmessage = (event) => this.#receive(event.data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#crash();
    };
    this.#worker.postMessage(module);
  }

  /** @param {Reply} reply The first from a worker only says that it is ready. */
  #receive(reply) {
    this.#state = 'ready';
    this.#memory = reply.memory;
    if (reply.done) this.#finish(reply.problem);
    else this.#current?.receive(reply);
  }

  #crash() {
    if (this.#state === 'starting') {
      for (const job of this.#waiting.splice(0)) job.settle(UNSUPPORTED);
    }
    this.#discard(CRASHED);
  }

  /** @param {Problem} [problem] */
  #discard(problem) {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    this.#filesSent = undefined;
    this.#state = 'absent';
    this.#finish(problem);
  }

  /** @param {Problem} [problem] */
  #finish(problem) {
    clearTimeout(this.#watchdog);
    this.#current?.settle(problem);
    this.#current = undefined;
    this.#next();
  }
}
