//! The encoder's forward pass, written once over a handful of kernels.

/// The operations of an encoder layer, on some device. A matrix has one row per token.
pub trait Kernels {
    type Matrix;
    type Linear;
    type Norm;

    /// `x · weightᵀ + bias`
    fn linear(&mut self, x: &Self::Matrix, linear: &Self::Linear) -> Self::Matrix;

    fn gelu(&mut self, x: Self::Matrix) -> Self::Matrix;

    /// The layer normalisation of `x + residual`.
    fn add_norm(
        &mut self,
        x: Self::Matrix,
        residual: &Self::Matrix,
        norm: &Self::Norm,
    ) -> Self::Matrix;

    /// Scaled dot-product attention: the context, and the weights as `[heads × queries, keys]`.
    fn attention(&mut self, query_key_value: [&Self::Matrix; 3], heads: usize)
    -> [Self::Matrix; 2];

    fn first_row(&mut self, x: &Self::Matrix) -> Self::Matrix;
}

/// The parts of an encoder layer: six linear maps `L` and two normalisations `N`.
#[derive(Debug)]
pub struct Layer<L, N> {
    pub query: L,
    pub key: L,
    pub value: L,
    pub attention_output: L,
    pub attention_norm: N,
    pub expand: L,
    pub contract: L,
    pub output_norm: N,
}

impl<L, N> Layer<L, N> {
    /// The same layer in another form: from names to weights, or from one device to another.
    pub(super) fn map<State, L2, N2>(
        &self,
        state: &mut State,
        linear: impl Fn(&mut State, &L) -> L2,
        norm: impl Fn(&mut State, &N) -> N2,
    ) -> Layer<L2, N2> {
        Layer {
            query: linear(state, &self.query),
            key: linear(state, &self.key),
            value: linear(state, &self.value),
            attention_output: linear(state, &self.attention_output),
            attention_norm: norm(state, &self.attention_norm),
            expand: linear(state, &self.expand),
            contract: linear(state, &self.contract),
            output_norm: norm(state, &self.output_norm),
        }
    }
}

/// What the encoder makes of a pair.
pub struct Encoded<M> {
    /// The first token's final vector, from which the head classifies: `[1, hidden]`.
    pub summary: M,
    /// That token's attention in the last layer: `[heads, tokens]`.
    pub attention: M,
}

/// Runs one or more `layers` on a pair's embeddings, `[tokens, hidden]`.
pub fn forward<K: Kernels>(
    kernels: &mut K,
    layers: &[Layer<K::Linear, K::Norm>],
    heads: usize,
    mut x: K::Matrix,
) -> Encoded<K::Matrix> {
    let (last, earlier) = layers.split_last().expect("the architecture was checked");
    for layer in earlier {
        [x, _] = apply(kernels, layer, heads, &x, &x);
    }
    // Nothing reads the other tokens after this, so the last layer updates the first alone.
    let first = kernels.first_row(&x);
    let [summary, attention] = apply(kernels, last, heads, &first, &x);
    Encoded { summary, attention }
}

/// Every token's attention in the last of one or more `layers`: `[heads × tokens, tokens]`.
pub fn attention_of_last<K: Kernels>(
    kernels: &mut K,
    layers: &[Layer<K::Linear, K::Norm>],
    heads: usize,
    x: K::Matrix,
) -> K::Matrix {
    let (first, later) = layers.split_first().expect("the architecture was checked");
    let start = apply(kernels, first, heads, &x, &x);
    let [_, weights] =
        later.iter().fold(start, |[x, _], layer| apply(kernels, layer, heads, &x, &x));
    weights
}

/// Updates the rows `x`, which attend to `tokens`. Also returns the attention weights.
fn apply<K: Kernels>(
    k: &mut K,
    layer: &Layer<K::Linear, K::Norm>,
    heads: usize,
    x: &K::Matrix,
    tokens: &K::Matrix,
) -> [K::Matrix; 2] {
    let query = k.linear(x, &layer.query); // [rows, hidden]
    let key = k.linear(tokens, &layer.key); // [tokens, hidden]
    let value = k.linear(tokens, &layer.value); // [tokens, hidden]
    let [context, weights] = k.attention([&query, &key, &value], heads); // [rows, hidden]
    let attended = k.linear(&context, &layer.attention_output);
    let x = k.add_norm(attended, x, &layer.attention_norm);

    let wide = k.linear(&x, &layer.expand); // [rows, intermediate]
    let wide = k.gelu(wide);
    let update = k.linear(&wide, &layer.contract); // [rows, hidden]
    [k.add_norm(update, &x, &layer.output_norm), weights]
}
