// Sequitur in a page of your own. sequitur.d.ts has the types, and embedding.html an example.

/** @import { CheckedSentence, Labelling, Options, Verdict } from "./sequitur.d.ts" */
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
  /** @type {Promise<unknown>} */
  #checks = Promise.resolve();

  /**
   * @param {string} name
   * @param {Options["onProgress"]} onProgress
   */
  constructor(name, onProgress) {
    this.name = name;
    const script = FURTHER.includes(name) ? "encoder" : name === "files" ? "analysis" : undefined;
    this.worker = script ? new Worker(loader(script), { name }) : new Worker(loader(name));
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

  /** @param {object} request */
  async ask(request) {
    await this.ready;
    if (lines.get(this.name) !== this) throw new Error("Sequitur was closed.");
    this.worker.postMessage([JSON.stringify({ Request: request }, (_, it) => (typeof it === "string" ? it.toWellFormed() : it))]);
    return this.#next();
  }

  /**
   * @param {string[]} texts
   * @param {Verdict} [guess] An encoder's verdict, from which `best` is made.
   * @param {Verdict} [vouching] Its verdict on the one step that a proof lacks.
   * @returns {Promise<Map<string, Verdict>>}
   */
  async judge(texts, guess, vouching) {
    return new Map(await this.ask({ Judge: { texts, guesses: guess ? [guess] : [], vouching } }));
  }

  /**
   * A step of a check or a labelling.
   * @param {object} request
   * @param {AbortSignal | undefined} signal
   */
  async use(request, signal) {
    signal?.throwIfAborted();
    const reply = await this.ask({ Use: [request, "Cpu"] });
    signal?.throwIfAborted();
    return reply;
  }

  /**
   * Does `work` once the checks before it have ended, since the worker holds one at a time.
   * @template T
   * @param {() => Promise<T>} work
   */
  inTurn(work) {
    const result = this.#checks.then(work);
    this.#checks = result.catch(() => {});
    return result;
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
  const texts = [premise, hypothesis];
  requireStrings("The premise and the hypothesis", texts);
  const isEncoder = method === "roberta" || FURTHER.includes(method);
  const reader = isEncoder ? method : method === "best" ? await readerOfPair(texts) : undefined;
  const read = async (/** @type {string[]} */ pair) =>
    reader ? (await encoder(reader, onProgress).judge(pair)).get(reader) : undefined;
  const guess = await read(texts);
  const conjecture = method === "best" ? await line("analysis").ask({ Conjecture: texts }) : null;
  const vouching = conjecture ? await read(conjecture.step) : undefined;
  const verdict = isEncoder ? guess : (await line("analysis").judge(texts, guess, vouching)).get(method);
  if (!verdict) throw new Error(`There is no method named ${method}.`);
  return verdict;
}

/**
 * The encoder that `best` asks about a pair. Where the site has none for its language, `best` abstains.
 * @param {string[]} texts
 */
async function readerOfPair(texts) {
  const route = (/** @type {string} */ text) => line("analysis").ask({ Route: { text, sources: [] } });
  const routes = await Promise.allSettled(texts.map(route));
  return routes.some((it) => it.status === "fulfilled" && it.value === "multilingual") ? "multilingual" : "roberta";
}

/**
 * The worker of the encoder that a method names.
 * @param {string} method
 * @param {Options["onProgress"]} onProgress
 */
function encoder(method, onProgress) {
  if (FURTHER.includes(method)) return line(method, onProgress);
  if (method === "roberta") return line("encoder", onProgress);
  throw new Error(`This takes an encoder, and ${method} is none.`);
}

/**
 * The same, where `best` is the one that the command line gives a text and its sources to.
 * @param {string} text
 * @param {string[]} sources
 * @param {Options} options
 */
async function encoderFor(text, sources, { method = "best", onProgress }) {
  return encoder(method === "best" ? await line("files").ask({ Route: { text, sources } }) : method, onProgress);
}

/**
 * @param {string} what
 * @param {unknown[]} values
 */
function requireStrings(what, values) {
  if (!values.every((value) => typeof value === "string")) throw new TypeError(`${what} must be strings.`);
}

/** @type {typeof import("./sequitur.d.ts").check} */
export async function check(answer, sources, { onResult, signal, ...options } = {}) {
  const named = [sources].flat().map((source, index) => (typeof source === "string" ? { name: `${index + 1}`, text: source } : source));
  requireStrings("The answer, the sources and their names", [answer, ...named.flatMap((source) => [source?.name, source?.text])]);
  const worker = await encoderFor(answer, named.map((source) => source.text), options);
  return worker.inTurn(async () => {
    /** @type {CheckedSentence[]} */
    const sentences = await worker.use({ Check: { answer, sources: named } }, signal);
    for (const index of sentences.keys()) {
      const sentence = await worker.use({ Sentence: index }, signal);
      sentences[index] = sentence;
      onResult?.(sentence, index, sentences.length);
    }
    return sentences;
  });
}

/** @type {typeof import("./sequitur.d.ts").label} */
export async function label(texts, choices, { template, multiple = false, onResult, signal, ...options } = {}) {
  if (!Array.isArray(texts) || !Array.isArray(choices)) throw new TypeError("The texts and the choices must be lists.");
  requireStrings("The texts, the choices and the template", [...texts, ...choices, template ?? ""]);
  const question = { choices, template, is_multiple: Boolean(multiple) };
  /** @type {Labelling[]} */
  const labellings = [];
  for (const [index, text] of texts.entries()) {
    const worker = await encoderFor(text, [], options);
    const labelling = await worker.use({ LabelAsJson: { text, question } }, signal);
    labellings.push(labelling);
    onResult?.(labelling, index, texts.length);
  }
  return labellings;
}

/** @type {typeof import("./sequitur.d.ts").close} */
export function close() {
  for (const running of lines.values()) running.stop("Sequitur was closed.");
}
