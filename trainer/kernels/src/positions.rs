//! What DeBERTa's relative positions add to one head's scores.
//!
//! A query meets the key of each distance to a key, and a key meets the query of each distance to a
//! query. Both are one thing with the roles swapped, so here there are *tokens* and *others*.

use std::ops::Range;

use crate::part::Part;

/// The tokens that are multiplied together, by only those rows of the table that they reach.
const GROUP: usize = 16;

/// One head's queries or keys of the distances.
pub struct Table {
    width: usize,
    /// `[rows, width]`
    values: Vec<f32>,
    /// `[width, rows]`
    transposed: Vec<f32>,
    /// The row for each place of another less the token's own, with 0 in the middle. They only rise
    /// or only fall.
    rows: Vec<u32>,
}

impl Table {
    pub fn new(table: Part<'_>, rows: Vec<u32>) -> Self {
        let [values, transposed] = [table, table.transposed()].map(Part::to_vec);
        Self { width: table.shape[1], values, transposed, rows }
    }

    /// The row at which a token meets each of the `others`.
    fn rows_of(&self, token: usize, others: usize) -> &[u32] {
        &self.rows[self.rows.len() / 2 - token..][..others]
    }

    /// Each group of so many `tokens`, and the rows that it reaches.
    fn groups(&self, tokens: usize, others: usize) -> impl Iterator<Item = [Range<usize>; 2]> {
        (0..tokens).step_by(GROUP).map(move |first| {
            let group = first..tokens.min(first + GROUP);
            let a = self.rows_of(group.end - 1, others)[0] as usize;
            let b = self.rows_of(first, others)[others - 1] as usize;
            [group, a.min(b)..a.max(b) + 1]
        })
    }

    /// Adds to `scores`, which are `[tokens, others]`.
    pub fn forward(&self, tokens: Part<'_>, scores: &mut [f32]) {
        let others = scores.len() / tokens.shape[0];
        let table = Part::new(&self.transposed, self.values.len() / self.width);
        for [group, reached] in self.groups(tokens.shape[0], others) {
            let mut products = vec![0.0; group.len() * reached.len()];
            tokens.rows(group.clone()).add_product(table.columns(reached.clone()), &mut products);
            for (token, products) in group.zip(products.chunks(reached.len())) {
                let scores = scores[token * others..].iter_mut();
                for (score, &row) in scores.zip(self.rows_of(token, others)) {
                    *score += products[row as usize - reached.start];
                }
            }
        }
    }

    /// Adds to the gradients of the tokens and of the table.
    pub fn backward(&self, tokens: Part<'_>, of_scores: &[f32], gradients: [&mut [f32]; 2]) {
        let [of_tokens, of_table] = gradients;
        let others = of_scores.len() / tokens.shape[0];
        let table = Part::new(&self.values, self.width);
        let within = |rows: &Range<usize>| rows.start * self.width..rows.end * self.width;
        for [group, reached] in self.groups(tokens.shape[0], others) {
            let mut of_products = vec![0.0; group.len() * reached.len()];
            for (token, of_products) in group.clone().zip(of_products.chunks_mut(reached.len())) {
                let of_scores = of_scores[token * others..].iter();
                for (of_score, &row) in of_scores.zip(self.rows_of(token, others)) {
                    of_products[row as usize - reached.start] += of_score;
                }
            }
            let of_products = Part::new(&of_products, reached.len());
            of_products.add_product(table.rows(reached.clone()), &mut of_tokens[within(&group)]);
            let of_rows = &mut of_table[within(&reached)];
            of_products.transposed().add_product(tokens.rows(group), of_rows);
        }
    }
}
