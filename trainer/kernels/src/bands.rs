//! Work on rows that do not depend on each other.
//!
//! A task takes a few rows through every step of an operation while they are in its cache.

use rayon::prelude::*;

use crate::Matrix;

/// Each task has sums of its own to add up in the end, so they are few.
const MOST_TASKS: usize = 16;
/// With fewer rows at a time, a product would wait for its weights.
const LEAST_ROWS: usize = 24;
/// With more, they would leave the cache.
const MOST_ROWS: usize = 48;
/// The kernels take this many rows together.
const TOGETHER: usize = 4;

/// How the rows of some matrices are shared out. That depends on nothing but their number.
#[derive(Clone, Copy)]
pub struct Bands {
    rows: usize,
    /// The rows of a band.
    height: usize,
    /// The bands of a task.
    per_task: usize,
}

impl Bands {
    pub fn of(x: Matrix<'_>) -> Self {
        let share = x.rows().div_ceil(MOST_TASKS).max(LEAST_ROWS);
        let per_task = share.div_ceil(MOST_ROWS);
        let height = share.div_ceil(per_task).next_multiple_of(TOGETHER);
        Self { rows: x.rows(), height, per_task }
    }

    /// Does `work` on each band of the `inputs` and of the `outputs`, of which any may be empty. It
    /// also adds to some sums of these `lengths`, whose totals are returned.
    pub fn run<const I: usize, const O: usize, const S: usize>(
        self,
        inputs: [Matrix<'_>; I],
        mut outputs: [&mut [f32]; O],
        lengths: [usize; S],
        work: impl Fn([Matrix<'_>; I], [&mut [f32]; O], &mut [Vec<f32>; S]) + Sync,
    ) -> [Vec<f32>; S] {
        let widths = outputs.each_ref().map(|output| output.len() / self.rows);
        let band = |top: usize| {
            let rows = top..self.rows.min(top + self.height);
            let own = std::array::from_fn(|at| {
                outputs[at].split_off_mut(..rows.len() * widths[at]).expect("it has the rows")
            });
            (inputs.map(|input| input.band(rows.clone())), own)
        };
        let bands = Vec::from_iter((0..self.rows).step_by(self.height).map(band));
        let task = |bands: Vec<_>| {
            let mut sums = lengths.map(|length| vec![0.0; length]);
            bands.into_iter().for_each(|(inputs, outputs)| work(inputs, outputs, &mut sums));
            sums
        };
        let tasks = bands.into_par_iter().chunks(self.per_task).with_max_len(1);
        let parts: Vec<_> = tasks.map(task).collect();
        std::array::from_fn(|at| total(&Vec::from_iter(parts.iter().map(|sums| &sums[at][..]))))
    }
}

fn total(parts: &[&[f32]]) -> Vec<f32> {
    const STRETCH: usize = 2048;
    let mut total = vec![0.0; parts[0].len()];
    total.par_chunks_mut(STRETCH).enumerate().for_each(|(index, total)| {
        for part in parts {
            total.iter_mut().zip(&part[index * STRETCH..]).for_each(|(sum, x)| *sum += x);
        }
    });
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_taken_once_and_beside_its_own_output() {
        for rows in [1, 24, 25, 640, 769, 5001] {
            let values = Vec::from_iter((0..rows).map(|row| row as f32));
            let x = Matrix { values: &values, columns: 1 };
            let mut twice = vec![0.0; 2 * rows];
            let [count] =
                Bands::of(x).run([x], [&mut twice, &mut []], [1], |[x], [y, _], [count]| {
                    y.chunks_mut(2).zip(x.values).for_each(|(y, &x)| y.fill(x));
                    count[0] += x.rows() as f32;
                });
            assert_eq!(count, [rows as f32]);
            assert!(twice.chunks(2).zip(values).all(|(y, x)| y == [x, x]), "{rows}");
        }
    }
}
