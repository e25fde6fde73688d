// Sequitur in a page of your own. sequitur.d.ts has the types, and embedding.html an example.

/** @import { Options, Verdict } from "./sequitur.d.ts" */
/** @typedef {{ resolve: (value: any) => void, reject: (error: Error) => void }} Waiter */

const SITE = new URL(".", import.meta.url);

/** The encoders beside `roberta`. Each has a worker of its name. */
const FURTHER = ["deberta", "multilingual"];

/** The workers that are running, by name. @type {Map<string, Line>} */
const lines = new Map();

/** A conversation with one of the site's workers, which replies in the order that it was asked. */
class Line {
  /** @type {Waiter[]} */
  #waiting = [];

  /**
   * @param {string} name
   * @param {Options["onProgress"]} onProgress
   */
  constructor(name, onProgress) {
    this.name = name;
    this.worker = FURTHER.includes(name) ? new Worker(loader("encoder"), { name }) : new Worker(loader(name));
    this.ready = this.#next();
    this.worker.onerror = () => this.stop(`Sequitur's ${name} worker did not load, or ran out of memory.`);
    this.worker.onmessage = ({ data }) => {
      const { Status: status, Reply: reply } = JSON.parse(data);
      if (status?.Loading) onProgress?.(status.Loading.done, status.Loading.total);
      else if (status?.Failed) this.stop(status.Failed);
      else if (reply?.Err) this.#waiting.shift()?.reject(new Error(reply.Err));
      else if (status || reply) this.#waiting.shift()?.resolve(reply?.Ok);
    };
  }

  /** @returns {Promise<any>} */
  #next() {
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /**
   * @param {string[]} texts
   * @param {Verdict} [guess] RoBERTa's verdict, from which `best` is made.
   * @returns {Promise<Map<string, Verdict>>}
   */
  async judge(texts, guess) {
    await this.ready;
    if (lines.get(this.name) !== this) throw new Error("Sequitur was closed.");
    this.worker.postMessage([JSON.stringify({ Request: { Judge: { texts, guesses: guess ? [guess] : [] } } })]);
    return new Map(await this.#next());
  }

  /** @param {string} cause */
  stop(cause) {
    this.worker.terminate();
    lines.delete(this.name);
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(cause));
  }
}

/**
 * A worker's script must be of the page's own origin, so another origin's is started from a blob.
 * @param {string} name
 */
function loader(name) {
  if (SITE.origin === location.origin) return new URL(`${name}_loader.js`, SITE);
  const source = `self.site = ${JSON.stringify(SITE.href)}; importScripts(site + "${name}_loader.js");`;
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

/**
 * @param {string} name
 * @param {Options["onProgress"]} [onProgress]
 */
function line(name, onProgress) {
  const running = lines.get(name) ?? new Line(name, onProgress);
  lines.set(name, running);
  return running;
}

/** @type {typeof import("./sequitur.d.ts").classify} */
export async function classify(premise, hypothesis, { method = "best", onProgress } = {}) {
  if (typeof premise !== "string" || typeof hypothesis !== "string") {
    throw new TypeError("The premise and the hypothesis must be strings.");
  }
  const texts = [premise.toWellFormed(), hypothesis.toWellFormed()];
  if (FURTHER.includes(method)) {
    return /** @type {Verdict} */ ((await line(method, onProgress).judge(texts)).get(method));
  }
  const needsModel = method === "best" || method === "roberta";
  const guess = needsModel ? (await line("encoder", onProgress).judge(texts)).get("roberta") : undefined;
  const verdict = method === "roberta" ? guess : (await line("analysis").judge(texts, guess)).get(method);
  if (!verdict) throw new Error(`There is no method named ${method}.`);
  return verdict;
}

/** @type {typeof import("./sequitur.d.ts").close} */
export function close() {
  for (const running of lines.values()) running.stop("Sequitur was closed.");
}
