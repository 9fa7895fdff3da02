// The workers. The page never checks or runs a program itself, so nothing can freeze it.
//
// One worker serves the editor and another runs programs. Stopping a program ends its worker. While
// the next one starts, the two may change places, so the editor's worker is the warm spare.

import { RUNTIME } from "./settings.js";

const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };

const STALL = 30; // seconds without a byte, after which a download has failed
const OUT_OF_STACK = /Maximum call stack size|too much recursion/; // Chromium and Safari; Firefox

export class Stopped extends Error {}

// Each file of the runtime as a blob. `onProgress` gets the share that has arrived.
async function download(onProgress) {
  const total = Object.values(RUNTIME).reduce((sum, [, size]) => sum + size, 0);
  const controller = new AbortController();
  let [arrived, timer] = [0, null];
  const advance = (size) => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(new Error(`nothing came for ${STALL} seconds`)), 1000 * STALL);
    onProgress(Math.min((arrived += size) / total, 1));
  };
  const blobOf = async ([name, [path]]) => {
    const response = await fetch(path, { signal: controller.signal });
    if (!response.ok) throw new Error(`${path} is missing (${response.status})`);
    const chunks = [];
    for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; ) {
      chunks.push(read.value);
      advance(read.value.length);
    }
    return [name, new Blob(chunks, { type: TYPES[name.split(".").pop()] })];
  };
  try {
    advance(0);
    return Object.fromEntries(await Promise.all(Object.entries(RUNTIME).map(blobOf)));
  } finally {
    clearTimeout(timer);
    controller.abort(); // the others, if one has failed
  }
}

const reasonOf = (failure) => failure.message.trim().split("\n").at(-1).replace(/\.$/, "");

// A failure of the playground itself, in the form of an answer.
function failed(failure) {
  console.error(failure);
  const message = OUT_OF_STACK.test(reasonOf(failure))
    ? "this is nested more deeply than a browser allows\nhint: give its inner parts names"
    : `the playground failed: ${reasonOf(failure)}`;
  return { problems: [{ text: `error: ${message}`, message, severity: "error" }] };
}

// A worker, which answers requests in the order that they were made.
class Python {
  isReady = false;
  hasEnded = false;
  failure = null;
  #waiting = [];
  #worker;

  constructor(files, onChange) {
    this.onChange = onChange;
    this.ready = this.#start(files);
    this.ready.then(onChange, (failure) => this.end(failure));
  }

  async #start(coming) {
    const files = await coming;
    if (this.hasEnded) throw new Stopped();
    this.#worker = new Worker(URL.createObjectURL(files["worker.js"]), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => this.end(new Error(event.message ?? "the worker failed"));
    await this.#post(files);
    this.isReady = true;
  }

  #post(message, onPrint) {
    if (this.hasEnded) throw this.failure;
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, onPrint }));
  }

  #receive({ printed, answer, failure }) {
    if (this.hasEnded) return;
    if (printed) this.#waiting[0].onPrint(...printed);
    else if (answer) this.#waiting.shift().resolve(JSON.parse(answer));
    else this.end(new Error(failure)); // Python may be in no state to go on
  }

  async ask(request, onPrint) {
    await this.ready;
    return this.#post(JSON.stringify(request), onPrint);
  }

  end(reason = new Stopped()) {
    this.hasEnded = true;
    this.failure ??= reason;
    this.#worker?.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
    this.onChange();
  }
}

export class Engine {
  #files;
  #share = 0; // of the files, that has arrived
  #helper;
  #runner;

  // `onState` gets a sentence on whether programs can be checked, and whether `restart` is called for.
  constructor(onState) {
    this.onState = onState;
    this.restart();
  }

  restart() {
    if (!this.#files) {
      const files = download((share) => ((this.#share = share), this.#tell()));
      this.#files = files;
      files.catch(() => (this.#files = null));
    }
    const files = this.#files;
    if (this.#helper?.hasEnded ?? true) this.#helper = this.#python(files);
    // It waits, so as not to slow the first one.
    if (this.#runner?.hasEnded ?? true) this.#runner = this.#python(this.#helper.ready.then(() => files));
    this.#tell();
  }

  #python(files) {
    return new Python(files, () => this.#tell());
  }

  #tell() {
    const { isReady, hasEnded, failure } = this.#helper ?? {};
    if (hasEnded) this.onState(`Python ${isReady ? "has stopped" : "did not start"}: ${reasonOf(failure)}.`, true);
    else if (isReady) this.onState("Ready. Programs run in this browser.");
    else if (this.#share < 1) this.onState(`Loading Python… ${Math.floor(100 * this.#share)}%`);
    else this.onState(this.#runner?.isReady ? "Starting the checker…" : "Starting Python…");
  }

  // For requests that run nothing of the user's. A worker that never started is not tried at each key.
  ask(request) {
    if (this.#helper.hasEnded && this.#helper.isReady) this.restart();
    return this.#helper.ask(request).catch(failed);
  }

  // For those that do. It gives null if the `signal` stops it.
  async run(request, { signal, onStart, onPrint }) {
    const stopped = new Promise((_, reject) => (signal.onabort = () => reject(new Stopped())));
    let busy;
    try {
      this.restart();
      const either = Promise.any([this.#helper.ready, this.#runner.ready]);
      await Promise.race([stopped, either.catch(({ errors }) => Promise.reject(errors[0]))]);
      if (!this.#runner.isReady) [this.#runner, this.#helper] = [this.#helper, this.#runner];
      this.#tell();
      onStart();
      busy = this.#runner;
      return await Promise.race([stopped, busy.ask(request, onPrint)]);
    } catch (failure) {
      if (busy) {
        busy.end();
        this.#runner = this.#python(this.#files);
      }
      return failure instanceof Stopped ? null : failed(failure);
    }
  }
}
