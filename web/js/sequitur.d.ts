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

export interface Evidence {
  kind: string;
  note: string;
  /** Stretches of your text, in Unicode code points: slice `[...text]`, not `text`. */
  spans: { side: "premise" | "hypothesis"; start: number; end: number }[];
  /** What a feature adds to the log odds of entailment. */
  weight?: number;
  /** The method that it comes from, in a cascade or in `best`. */
  stage?: string;
}

export interface Options {
  /** The method's name; `best` by default. That and `roberta` download the first model, and
   * `deberta` and `multilingual` each their own. */
  method?: string;
  /** Called as the model loads, with the bytes so far and in all. */
  onProgress?: (done: number, total: number) => void;
}

/** Judges a pair in this browser. The first call loads what the method needs. */
export function classify(premise: string, hypothesis: string, options?: Options): Promise<Verdict>;

/** Frees the memory, and fails the calls under way. A later call loads again. */
export function close(): void;
