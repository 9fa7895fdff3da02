// The workers. The page never checks or runs a program itself, so nothing can freeze it.
//
// One worker serves the editor and another runs programs. Stopping a program ends its worker. While
// the next one starts, the two may change places, so the editor's worker is the warm spare.

import { RUNTIME } from "./settings.js";

const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };

export class Stopped extends Error {}

// Each file of the runtime as a blob. `onProgress` gets the share that has arrived.
async function download(onProgress) {
  const total = Object.values(RUNTIME).reduce((sum, [, size]) => sum + size, 0);
  let arrived = 0;
  const blobOf = async ([name, [path]]) => {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`${path} is missing (${response.status})`);
    const chunks = [];
    for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; ) {
      chunks.push(read.value);
      onProgress(Math.min((arrived += read.value.length) / total, 1));
    }
    return [name, new Blob(chunks, { type: TYPES[name.split(".").pop()] })];
  };
  return Object.fromEntries(await Promise.all(Object.entries(RUNTIME).map(blobOf)));
}

// A worker, which answers requests in the order that they were made.
class Python {
  isReady = false;
  hasEnded = false;
  #waiting = [];
  #worker;

  constructor(files) {
    this.ready = this.#start(files);
    this.ready.catch(() => {}); // whoever asks it something is told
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
    if (this.hasEnded) throw new Stopped();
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
    this.#worker?.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }
}

export class Engine {
  #files;
  #helper;
  #runner;

  constructor(onProgress) {
    this.#files = download(onProgress);
    this.#helper = new Python(this.#files);
    this.ready = this.#helper.ready;
    this.#runner = new Python(this.ready.then(() => this.#files)); // not to slow the first one
  }

  // For requests that run nothing of the user's.
  ask(request) {
    if (this.#helper.hasEnded) this.#helper = new Python(this.#files);
    return this.#helper.ask(request);
  }

  // For those that do. It fails with `Stopped` when the `signal` says so.
  async run(request, { signal, onStart, onPrint }) {
    const stopped = new Promise((_, reject) => (signal.onabort = () => reject(new Stopped())));
    const alive = [this.#runner, this.#helper].filter((python) => !python.hasEnded);
    await Promise.race([stopped, this.ready.then(() => Promise.any(alive.map(({ ready }) => ready)))]);
    if (!this.#runner.isReady) [this.#runner, this.#helper] = [this.#helper, this.#runner];
    onStart();
    try {
      return await Promise.race([stopped, this.#runner.ask(request, onPrint)]);
    } catch (failure) {
      this.#runner.end();
      this.#runner = new Python(this.#files);
      throw failure;
    }
  }
}
