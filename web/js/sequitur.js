// Sequitur in a page of your own. sequitur.d.ts has the types, and embedding.html an example.

/** @import { CheckedSentence, Labelling, Message, Options, Verdict } from "./sequitur.d.ts" */
/** @typedef {{ resolve: (value: any) => void, reject: (error: Error) => void }} Waiter */

const SITE = new URL(".", import.meta.url);

/** The workers that are running, by name. @type {Map<string, Line>} */
const lines = new Map();
let timesClosed = 0;

/** A conversation with one of the site's workers, which replies in the order that it was asked. */
class Line {
  /** @type {Waiter[]} */
  #waiting = [];
  /** @type {Promise<unknown>} */
  #checks = Promise.resolve();

  /**
   * @param {string} name `analysis`, `files`, or an encoder's.
   * @param {Options["onProgress"]} onProgress
   */
  constructor(name, onProgress) {
    this.name = name;
    const script = name === "files" ? "analysis" : name === "analysis" ? name : "encoder";
    this.worker = new Worker(loader(script), { name });
    this.ready = this.#next();
    this.worker.onerror = () => this.stop(`Sequitur's ${name} worker did not load, or ran out of memory.`);
    this.worker.onmessage = ({ data }) => {
      const { Status: status, Reply: reply } = JSON.parse(data);
      if (status?.Loading) onProgress?.(status.Loading.done, status.Loading.total);
      else if (status?.Failed) this.stop(status.Failed.text);
      else if (reply?.Err) this.#waiting.shift()?.reject(failure(reply.Err));
      else if (status || reply) this.#waiting.shift()?.resolve(reply?.Ok);
    };
  }

  /** @returns {Promise<any>} */
  #next() {
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {object} post */
  async ask(post) {
    await this.ready;
    if (lines.get(this.name) !== this) throw new Error("Sequitur was closed.");
    this.worker.postMessage([JSON.stringify(post, (_, it) => (typeof it === "string" ? it.toWellFormed() : it))]);
    return this.#next();
  }

  /**
   * An encoder's verdict on a pair, or why it has none.
   * @param {string[]} texts
   * @returns {Promise<{ Ok: Verdict } | { Err: Message }>}
   */
  async guess(texts) {
    return (await this.ask({ Request: { Guess: [texts] } }))[0];
  }

  /**
   * A step of a check or a labelling.
   * @param {object} request
   * @param {AbortSignal | undefined} signal
   */
  async job(request, signal) {
    signal?.throwIfAborted();
    const reply = await this.ask({ Job: [request, "Cpu"] });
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

/**
 * @template T
 * @param {{ Ok: T } | { Err: Message }} result
 */
function unwrapped(result) {
  if ("Err" in result) throw failure(result.Err);
  return result.Ok;
}

/** @param {Message} message */
function failure({ text, ...keyAndArguments }) {
  return Object.assign(new Error(text), keyAndArguments);
}

/**
 * @param {string} what
 * @param {unknown[]} values
 */
function requireStrings(what, values) {
  if (!values.every((value) => typeof value === "string")) throw new TypeError(`${what} must be strings.`);
}

/** @type {Promise<string[]> | undefined} */
let encoders;

/**
 * Whether a method is one of the site's encoders, which needs no analyser.
 * @param {string} method
 */
async function isEncoder(method) {
  encoders ??= fetch(new URL("models.json", SITE)).then(async (response) => (await response.json()).models);
  const known = await encoders.catch(() => void (encoders = undefined));
  return known?.includes(method) ?? false;
}

/** @type {typeof import("./sequitur.d.ts").classify} */
export async function classify(premise, hypothesis, { method = "best", onProgress } = {}) {
  requireStrings("The premise, the hypothesis and the method", [premise, hypothesis, method]);
  const closings = timesClosed;
  const isAlone = await isEncoder(method);
  if (closings !== timesClosed) throw new Error("Sequitur was closed.");
  if (isAlone) return unwrapped(await line(method, onProgress).guess([premise, hypothesis]));
  const request = { premise, hypothesis, methods: [method] };
  /** @type {unknown[]} */
  const guesses = [];
  for (;;) {
    const { Done: done, Needs: queries } = await line("analysis").ask({ Request: { Classify: { request, guesses } } });
    if (done) {
      delete done[0].id;
      delete done[0].method;
      return done[0];
    }
    for (const query of queries) guesses.push([query, await line(query.model, onProgress).guess(query.texts)]);
  }
}

/** @type {typeof import("./sequitur.d.ts").check} */
export async function check(answer, sources, { question, method, onProgress, onResult, signal } = {}) {
  const texts = [sources].flat().map((it, at) => (typeof it === "string" ? { name: `${at + 1}`, text: it } : it));
  const parts = texts.flatMap((source) => [source?.name, source?.text]);
  requireStrings("The answer, the question, the sources and their names", [answer, question ?? "", ...parts]);
  const request = { answer, question, sources: { texts }, method };
  const plan = await line("files").job({ File: { PlanCheck: request } }, signal);
  const worker = line(plan.model, onProgress);
  return worker.inTurn(async () => {
    await worker.job({ BeginCheck: request }, signal);
    /** @type {CheckedSentence[]} */
    const sentences = [];
    for (const index of plan.sentences.keys()) {
      const sentence = await worker.job({ Sentence: index }, signal);
      sentences.push(sentence);
      onResult?.(sentence, index, plan.sentences.length);
    }
    return sentences;
  });
}

/** @type {typeof import("./sequitur.d.ts").label} */
export async function label(texts, choices, { method, template, multiple = false, onProgress, onResult, signal } = {}) {
  if (!Array.isArray(texts) || !Array.isArray(choices)) throw new TypeError("The texts and the choices must be lists.");
  requireStrings("The texts, the choices and the template", [...texts, ...choices, template ?? ""]);
  const request = { texts, choices, template, multiple: Boolean(multiple), method };
  /** @type {(texts: string[], step: unknown) => Promise<any>} */
  const step = (texts, step) => line("files").job({ File: { Label: [{ ...request, texts }, step] } }, signal);
  /** @type {(model: string | null, job: object) => Promise<any[]>} */
  const ask = async (model, job) => (model ? line(model, onProgress).job(job, signal) : []);
  /** @type {{ entailment: string, vectors: string | null }[]} */
  const plan = (await step(texts, { Plan: null })).map(unwrapped);
  /** The vectors of the choices, by their model. @type {Map<string | null, number[][]>} */
  const known = new Map();
  /** @type {Labelling[]} */
  const labellings = [];
  for (const [index, readers] of plan.entries()) {
    const text = [texts[index]];
    const [ofChoices, ofText] = await step(text, "Split");
    const wordings = known.get(readers.vectors) ?? (await ask(readers.vectors, { Vectors: ofChoices }));
    known.set(readers.vectors, wordings);
    const parts = await ask(readers.vectors, { Vectors: ofText });
    /** @type {[unknown, { choice: number, texts: string[] }[]]} */
    const [features, trials] = await step(text, { Begin: { readers, wordings, parts } });
    const read = await ask(readers.entailment, { Logits: trials.map((trial) => trial.texts) });
    const logits = trials.map((trial, at) => [trial.choice, read[at]]);
    const labelling = await step(text, { Decide: { features, logits } });
    labellings.push(labelling);
    onResult?.(labelling, index, texts.length);
  }
  return labellings;
}

/** @type {typeof import("./sequitur.d.ts").close} */
export function close() {
  timesClosed++;
  for (const running of lines.values()) running.stop("Sequitur was closed.");
}
