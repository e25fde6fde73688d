// The two sides of the benchmark in a browser. Each loads its model, and returns a function that
// times a pair in milliseconds. Ours starts from text in a worker; the peer is handed the tokens.

const timed = (work) => async (pair) => {
  const start = performance.now();
  await work(pair);
  return performance.now() - start;
};

export async function ours() {
  const { classify } = await import("./sequitur.js");
  return timed(({ premise, hypothesis }) => classify(premise, hypothesis, { method: "roberta" }));
}

export async function peer() {
  const { env, InferenceSession, Tensor } = await import("./ort.wasm.min.mjs");
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create("int8.onnx", { graphOptimizationLevel: "all" });
  return timed(({ ids }) => session.run({ ids: new Tensor("int64", ids, [1, ids.length]) }));
}
