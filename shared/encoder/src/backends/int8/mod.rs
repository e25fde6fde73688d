//! The encoder in int8 on the CPU. Every processor, thread count and wasm engine gives the same bits.

mod attention;

use attention::{Head, Projections};
use rayon::prelude::*;
use sequitur_tensor::int8::block::{Block, Form};
use sequitur_tensor::int8::kernels::Sums;
use sequitur_tensor::int8::{BAND, BLOCK, Linear, PANEL, Precision};
use sequitur_tensor::lanes::{gelu, vectorized};
use sequitur_tensor::{Matrix, Norm};

use super::forward::{Kernels, Queries};
use crate::families::deberta::Positions;

/// The memory of a forward pass. It grows to the longest pair, and is used again for the next.
#[derive(Default)]
pub struct Workspace {
    /// `[rows][stride / BLOCK]`
    tokens: Vec<[f32; BLOCK]>,
    /// The tokens, or the heads' context, as a product reads them.
    narrow: Vec<Block>,
    /// The same of the feed-forward block's inside.
    wide: Vec<Block>,
    /// The latest product: `[panels][rows]`.
    products: Vec<Sums>,
    heads: Vec<Head>,
}

/// Which threads a pass runs on.
#[derive(Clone, Copy, PartialEq)]
pub enum Threads {
    All,
    Own,
}

impl Threads {
    /// Does `work` on each task and its index.
    fn share<Tasks: IndexedParallelIterator>(
        self,
        tasks: Tasks,
        work: impl Fn(usize, Tasks::Item) + Sync,
    ) {
        let together = if self == Self::All { 1 } else { usize::MAX };
        tasks.enumerate().with_min_len(together).with_max_len(together).for_each(
            |(index, task)| {
                vectorized(
                    #[inline(always)]
                    || work(index, task),
                );
            },
        );
    }
}

/// One pair's forward pass.
pub struct Pass<'a> {
    memory: &'a mut Workspace,
    convolved: Matrix,
    precision: Precision,
    threads: Threads,
    rows: usize,
    hidden: usize,
    /// Those whose attention can be asked for.
    shown: Queries,
}

impl<'a> Pass<'a> {
    pub fn new(
        memory: &'a mut Workspace,
        x: &Matrix,
        convolved: Matrix,
        heads: usize,
        precision: Precision,
        threads: Threads,
    ) -> Self {
        let rows = x.rows();
        let hidden = x.columns;
        let blocks = x.columns.div_ceil(BLOCK);
        memory.heads.resize_with(heads, Head::default);
        memory.tokens.resize(rows * blocks, [0.0; BLOCK]);
        for (token, row) in memory.tokens.chunks_mut(blocks).zip(x.values.chunks(hidden)) {
            token.as_flattened_mut()[..hidden].copy_from_slice(row);
        }
        Self { memory, convolved, precision, threads, rows, hidden, shown: Queries::First }
    }

    /// The pass, as one that keeps the attention of these queries.
    pub fn showing(self, shown: Queries) -> Self {
        Self { shown, ..self }
    }

    /// The tokens through one linear layer, with its padding.
    pub fn project(&mut self, linear: &Linear) -> Matrix {
        let rows = self.rows;
        let panels = linear.panels.len();
        self.quantize_tokens(linear);
        self.multiply(linear, false, |_| rows);
        let values = (0..rows * panels)
            .flat_map(|at| self.memory.products[at % panels * rows + at / panels]);
        Matrix { columns: panels * PANEL, values: values.collect() }
    }

    pub fn tokens(&self) -> Matrix {
        let tokens = self.memory.tokens.chunks(self.hidden.div_ceil(BLOCK)).take(self.rows);
        let rows = Vec::from_iter(tokens.map(|token| &token.as_flattened()[..self.hidden]));
        Matrix { columns: self.hidden, values: rows.concat() }
    }

    pub fn first_token(&self) -> Vec<f32> {
        self.memory.tokens.as_flattened()[..self.hidden].to_vec()
    }

    /// The latest layer's attention: `[heads × queries, keys]`.
    pub fn attention(&self) -> Matrix {
        let heads = &self.memory.heads;
        let columns = heads[0].weights.len() / self.shown.among(self.rows);
        Matrix { columns, values: heads.iter().flat_map(|head| &head.weights).copied().collect() }
    }

    /// Fills `narrow` for `linear`, from what `source` gives for a row and a block of it.
    #[inline(always)]
    fn quantize(
        &mut self,
        linear: &Linear,
        source: impl Fn(&Workspace, usize, usize) -> [f32; BLOCK] + Sync,
    ) {
        let form = self.form(linear);
        let mut narrow = std::mem::take(&mut self.memory.narrow);
        let blocks = form.blocks(self.rows);
        narrow.resize(self.hidden.div_ceil(BLOCK) * blocks, Block::ZERO);
        self.threads.share(
            narrow.par_chunks_mut(blocks),
            #[inline(always)]
            |index, stretch| {
                for row in 0..self.rows {
                    form.store(source(self.memory, row, index), row, stretch);
                }
            },
        );
        self.memory.narrow = narrow;
    }

    fn quantize_tokens(&mut self, linear: &Linear) {
        let blocks = self.hidden.div_ceil(BLOCK);
        self.quantize(
            linear,
            #[inline(always)]
            |memory, row, index| memory.tokens[row * blocks + index],
        );
    }

    fn quantize_context(&mut self, linear: &Linear) {
        let hidden = self.hidden;
        let width = self.hidden / self.memory.heads.len();
        self.quantize(
            linear,
            #[inline(always)]
            |memory, row, index| {
                let mut block = [0.0; BLOCK];
                let first = index * BLOCK;
                let mut filled = 0;
                while filled < BLOCK.min(hidden - first) {
                    let column = first + filled;
                    let source =
                        &memory.heads[column / width].context(row, width)[column % width..];
                    let count = source.len().min(BLOCK - filled);
                    block[filled..][..count].copy_from_slice(&source[..count]);
                    filled += count;
                }
                block
            },
        );
    }

    fn form(&self, linear: &Linear) -> Form {
        linear.input_form(self.precision)
    }

    /// Fills `products` from the wide input or the narrow one. Of a panel's rows, only the first
    /// `needed(panel)` are computed.
    fn multiply(&mut self, linear: &Linear, is_wide: bool, needed: impl Fn(usize) -> usize + Sync) {
        let rows = self.rows;
        let blocks = linear.input_blocks(self.precision, self.rows);
        let Workspace { narrow, wide, products, .. } = &mut *self.memory;
        let input = if is_wide { &wide[..blocks] } else { &narrow[..blocks] };
        let products = at_least(products, linear.panels.len() * rows, [0.0; PANEL]);
        self.threads.share(
            products.par_chunks_mut(rows),
            #[inline(always)]
            |index, outputs| {
                linear.panels[index].multiply(input, rows, 0, &mut outputs[..needed(index)])
            },
        );
    }

    /// Adds the latest product to the tokens, and normalises them.
    fn add_norm(&mut self, norm: &Norm) {
        const ROWS: usize = 16;
        let rows = self.rows;
        let hidden = self.hidden;
        let blocks = self.hidden.div_ceil(BLOCK);
        let Workspace { tokens, products, .. } = &mut *self.memory;
        self.threads.share(
            tokens[..rows * blocks].par_chunks_mut(ROWS * blocks),
            #[inline(always)]
            |index, tokens| {
                for (token, row) in tokens.chunks_mut(blocks).zip(index * ROWS..) {
                    let token = token.as_flattened_mut();
                    for (panel, part) in token.as_chunks_mut::<PANEL>().0.iter_mut().enumerate() {
                        for (x, update) in part.iter_mut().zip(&products[panel * rows + row]) {
                            *x += update;
                        }
                    }
                    norm.apply(&mut token[..hidden]);
                }
            },
        );
    }
}

/// The first `length` items. Shrinking a vector and growing it again would clear it every time.
fn at_least<T: Clone>(items: &mut Vec<T>, length: usize, blank: T) -> &mut [T] {
    items.resize(items.len().max(length), blank);
    &mut items[..length]
}

impl Kernels for Pass<'_> {
    type Linear = Linear;

    fn attend(
        &mut self,
        query_key_value: &Linear,
        positions: Option<&Positions>,
        queries: Queries,
    ) {
        self.quantize_tokens(query_key_value);
        let tokens = self.rows;
        let stride = self.hidden.next_multiple_of(BLOCK);
        let queries = queries.among(tokens);
        let needed = |panel| if panel * PANEL < stride { queries } else { tokens };
        self.multiply(query_key_value, false, needed);

        let Workspace { products, heads, .. } = &mut *self.memory;
        let all = Projections { panels: products, tokens, stride, positions };
        let width = self.hidden / heads.len();
        let counts = [queries, self.shown.among(queries)];
        self.threads.share(
            heads.par_iter_mut(),
            #[inline(always)]
            |index, head| head.attend(all, index * width, width, counts),
        );
        self.rows = queries;
    }

    fn add_attended(&mut self, output: &Linear, norm: &Norm) {
        self.quantize_context(output);
        let rows = self.rows;
        self.multiply(output, false, |_| rows);
        self.add_norm(norm);
    }

    fn add_convolved(&mut self, norm: &Norm) {
        let tokens = self.memory.tokens.chunks_mut(self.hidden.div_ceil(BLOCK)).take(self.rows);
        for (token, convolved) in tokens.zip(self.convolved.values.chunks(self.hidden)) {
            let token = &mut token.as_flattened_mut()[..self.hidden];
            token.iter_mut().zip(convolved).for_each(|(x, update)| *x += update);
            norm.apply(token);
        }
    }

    fn feed_forward(&mut self, intermediate: &Linear, output: &Linear, norm: &Norm) {
        self.quantize_tokens(intermediate);
        let rows = self.rows;
        let form = self.form(output);
        let Workspace { narrow, wide, .. } = &mut *self.memory;
        // A task computes two panels, which make one block of the next product's input.
        let panels = intermediate.panels.as_chunks::<{ BLOCK / PANEL }>().0;
        let wide = at_least(wide, panels.len() * form.blocks(rows), Block::ZERO);
        self.threads.share(
            panels.par_iter().zip(wide.par_chunks_mut(form.blocks(rows))),
            #[inline(always)]
            |_, (panels, stretch)| {
                let mut outputs = [[[0.0; PANEL]; BAND]; 2];
                for first in (0..rows).step_by(BAND) {
                    let count = BAND.min(rows - first);
                    for (panel, outputs) in panels.iter().zip(&mut outputs) {
                        panel.multiply(narrow, rows, first, &mut outputs[..count]);
                    }
                    for (row, (left, right)) in
                        outputs[0].iter().zip(&outputs[1][..count]).enumerate()
                    {
                        let mut block: [f32; BLOCK] = bytemuck::cast([*left, *right]);
                        for x in &mut block {
                            *x = gelu(*x);
                        }
                        form.store(block, first + row, stretch);
                    }
                }
            },
        );
        self.multiply(output, true, |_| rows);
        self.add_norm(norm);
    }
}
