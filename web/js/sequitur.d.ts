/** A method's answer, as `sequitur classify --json` gives it. */
export interface Verdict {
  /** `entailment`, `neutral`, `contradiction` or `not_entailment`; null if the method abstains. */
  label: string | null;
  /** The probability of each label. A rule or a proof gives none. */
  scores?: Record<string, number>;
  /** The encoder that gave it, or that `best` asked beside the prover. */
  model?: string;
  evidence: Evidence[];
}

/** A note or an error. The `Error` of a call that fails has its `key` and `arguments`. */
export interface Message {
  /** Which message it is, in any language. */
  key: string;
  /** What stands in each of its places. */
  arguments?: Record<string, string | Message>;
  /** The message in English. */
  text: string;
}

export interface Evidence extends Omit<Message, "text"> {
  kind: string;
  note: string;
  /** Stretches of your text, in Unicode code points: slice `[...text]`, not `text`. */
  spans: { side: "premise" | "hypothesis"; start: number; end: number }[];
  /** What a feature adds to the log odds of entailment, or the probability of a step that a proof assumes. */
  weight?: number;
  /** The method that it comes from, in a cascade or in `best`. */
  stage?: string;
}

export interface Options {
  /** The method's name; `best` by default, which picks an encoder by the language and the job.
   * Each encoder is downloaded when it is first needed. */
  method?: string;
  /** Called as the model loads, with the bytes so far and in all. */
  onProgress?: (done: number, total: number) => void;
}

/** Judges a pair in this browser. The first call loads what the method needs. */
export function classify(premise: string, hypothesis: string, options?: Options): Promise<Verdict>;

/** A stretch of a text, in Unicode code points. */
export interface Stretch {
  start: number;
  end: number;
  text: string;
}

export interface Quote extends Stretch {
  /** The source's name; for a bare string, its number from 1. */
  source: string;
  /** The page that it starts on, from 1, if form feeds part the source into pages. */
  page?: number;
  /** The nearest heading that it stands under. */
  heading?: string;
}

/** A sentence of an answer, as `sequitur check --json` gives it. */
export interface CheckedSentence extends Stretch {
  /** Null if it was not judged. */
  label: "supported" | "contradicted" | "unsupported" | null;
  /** The probability of support. */
  score: number | null;
  evidence: Quote[];
  /** Where the fault of a faulty sentence lies. */
  faulty_words?: Stretch[];
  /** How its figures come from its evidence, as in "50 + 63 = 113". */
  sums?: string[];
  /** Where its support is, if it cites something else. */
  citation?: { cited: number[]; supporting: number[]; sources: string[] };
  /** The numbers, dates and names in which it differs from its evidence. */
  differences?: (Stretch & { against: Quote })[];
  /** A statement that contradicts both it and its evidence. */
  conflict?: Quote;
}

/** A text's label, as `sequitur label --json` gives it. */
export interface Labelling {
  /** Null if no choice fits. */
  label?: string | null;
  /** In its place, with `multiple`. */
  labels?: string[];
  /** True if a person should look at it. */
  doubtful?: boolean;
  /** True if the text was not read to its end. */
  truncated?: boolean;
  scores: Record<string, number>;
}

export interface StepOptions<Result> extends Options {
  /** Called with each result as it comes. */
  onResult?: (result: Result, index: number, count: number) => void;
  /** Stops the work after the result that is under way, and fails the call. */
  signal?: AbortSignal;
}

export type Source = string | { name: string; text: string };

/** Judges each sentence of an answer against its sources. `method` names an encoder, and `question` is what the answer replies to. */
export function check(
  answer: string,
  sources: Source | Source[],
  options?: StepOptions<CheckedSentence> & { question?: string },
): Promise<CheckedSentence[]>;

/** Gives each text one of the choices. A choice may have a description, as in `"late=it has not come"`. */
export function label(
  texts: string[],
  choices: string[],
  options?: StepOptions<Labelling> & { template?: string; multiple?: boolean },
): Promise<Labelling[]>;

/** Frees the memory, and fails the calls under way. A later call loads again. */
export function close(): void;
