//! AdamW on many tensors at once, with clipping and loss scaling decided on the device.
//!
//! The weights of a group of tensors lie in one buffer, and so do their running means. A step takes
//! a launch for each group to measure the gradient, one to decide what to do, and another for each
//! group to do it. The host need not wait for any of them.

use std::ops::Range;

use cubecl::prelude::*;
use cubecl::server::{Handle, ServerError};
use kernels::AdamW;

use crate::Matrix;
use crate::matrix::{UNITS, argument};
use crate::rows::{LANES, lane_sum};

/// The values that a cube takes. Each tensor starts at a multiple, which also aligns it.
const BLOCK: usize = 1024;
/// The most tensors in a group, however many a kernel may bind.
const MOST_TENSORS: usize = 64;
/// The most values in a group of several tensors, so that no buffer is hard to allocate.
const MOST_VALUES: usize = 1 << 26;
/// What a kernel binds beside the gradients, with the buffer of its numbers.
const OTHER_BINDINGS: usize = 6;
/// A long run whose gradients are all 0 would otherwise double its loss scale to infinity.
const LARGEST_SCALE: f32 = 65_536.0;

/// What came of a step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outcome {
    /// The loss before it.
    pub loss: f32,
    /// The gradient's length. It is 0 if the step was left out for a smaller loss scale to be tried.
    pub length: f32,
}

/// The trained weights and all that the optimiser keeps.
pub struct Optimizer {
    groups: Vec<Group>,
    /// Each block's sum of squares.
    squares: Matrix,
    /// The factor on the loss, so that small gradients outlast f16.
    pub scale: Matrix,
    /// The factor on the gradient, or less than 0 if the step is left out.
    factor: Matrix,
    /// A row for each step since they were last read.
    outcomes: Matrix,
    unread: usize,
}

struct Group {
    tensors: Range<usize>,
    /// Its blocks, among those of all groups.
    blocks: Range<usize>,
    /// For each block: its tensor in the group, its place in that, the tensor's size, and whether it decays.
    table: Handle,
    /// The weights and their two running means.
    buffers: [Matrix; 3],
}

impl Optimizer {
    /// The steps whose outcomes the device keeps.
    pub const MOST_UNREAD: usize = 8;

    /// Takes each weight and whether it decays, and gives for each the matrices that every step
    /// changes: the weight, and the running means of its gradient and of its square.
    pub fn new(weights: &[(Matrix, bool)], scale: f32) -> (Self, Vec<[Matrix; 3]>) {
        let first = &weights[0].0;
        let mut groups = Vec::<Group>::new();
        let mut parts = Vec::new();
        for tensors in grouped(weights) {
            let members = &weights[tensors.clone()];
            let mut table = Vec::new();
            let mut starts = Vec::new();
            for (index, (x, decays)) in members.iter().enumerate() {
                starts.push(table.len() * BLOCK);
                let row = |place| [index, place, x.len(), usize::from(*decays)].map(|n| n as u32);
                table.extend((0..x.len()).step_by(BLOCK).map(row));
            }
            let buffers = [(); 3].map(|()| first.zeros(table.len(), BLOCK));
            for ((x, _), start) in members.iter().zip(starts) {
                let own = buffers.each_ref().map(|buffer| buffer.part(start, x.rows, x.columns));
                own[0].copy_from(x);
                parts.push(own);
            }
            let before = groups.last().map_or(0, |group| group.blocks.end);
            let blocks = before..before + table.len();
            let table = first.client.create_from_slice(bytemuck::cast_slice(&table));
            groups.push(Group { tensors, blocks, table, buffers });
        }
        let optimizer = Self {
            squares: first.empty(1, groups.last().map_or(0, |group| group.blocks.end)),
            groups,
            scale: Matrix::upload(&first.client, &[scale], 1),
            factor: first.empty(1, 1),
            outcomes: first.zeros(Self::MOST_UNREAD, 2),
            unread: 0,
        };
        (optimizer, parts)
    }

    /// `gradients` are those of the `loss` times the scale, in the order of the weights. They are
    /// clipped to the length `longest` unless that is 0. If they are not finite, the step is left
    /// out and the scale is halved, down to 1. Otherwise the scale is multiplied by `growth`,
    /// up to a limit.
    pub fn step(
        &mut self,
        loss: &Matrix,
        gradients: &[Matrix],
        factors: AdamW,
        longest: f32,
        growth: f32,
    ) {
        assert!(self.unread < Self::MOST_UNREAD, "the outcomes are read in time");
        let client = &loss.client;
        let of = |group: &Group| {
            SequenceArg::from_iter(gradients[group.tensors.clone()].iter().map(Matrix::argument))
        };
        for group in &self.groups {
            let blocks = &group.blocks;
            let (cubes, units) = loss.grid(blocks.len() * LANES, LANES);
            let table = argument::<u32>(&group.table);
            let squares = self.squares.argument();
            measure::launch(
                client,
                cubes,
                units,
                of(group),
                table,
                squares,
                blocks.start,
                blocks.len(),
            );
        }

        let (cubes, units) = loss.grid(UNITS, UNITS);
        let [loss_value, squares, scale, factor, outcomes] =
            [loss, &self.squares, &self.scale, &self.factor, &self.outcomes].map(Matrix::argument);
        let rule = RuleLaunch::new(self.squares.len(), self.unread, longest, growth);
        decide::launch(client, cubes, units, loss_value, squares, scale, factor, outcomes, rule);
        self.unread += 1;

        let AdamW { betas: [beta1, beta2], shrink, rate, epsilon, .. } = factors;
        for group in &self.groups {
            let count = group.buffers[0].len();
            let (cubes, units) = loss.grid(count, UNITS);
            let table = argument::<u32>(&group.table);
            let factor = self.factor.argument();
            let [weights, means, squares] = group.buffers.each_ref().map(Matrix::argument);
            let step = StepLaunch::new(count, beta1, beta2, shrink, rate, epsilon);
            let gradients = of(group);
            update::launch(
                client, cubes, units, gradients, table, factor, weights, means, squares, step,
            );
        }
    }

    /// The steps since the outcomes were last read.
    pub fn unread(&self) -> usize {
        self.unread
    }

    /// Waits for the device, and gives the outcomes of those steps.
    pub fn read(&mut self) -> Result<Vec<Outcome>, ServerError> {
        // A launch that failed shows only in what it was to write.
        self.outcomes.client.check(self.groups.iter().map(|group| &group.buffers[0].handle))?;
        let values = self.outcomes.download()?;
        let rows = &values.as_chunks().0[..std::mem::take(&mut self.unread)];
        Ok(rows.iter().map(|&[loss, length]| Outcome { loss, length }).collect())
    }
}

/// As many tensors to a group as the device can bind, and as one of its buffers can hold.
fn grouped(weights: &[(Matrix, bool)]) -> Vec<Range<usize>> {
    let device = weights[0].0.client.properties();
    let bindings = (device.hardware.max_bindings as usize).saturating_sub(OTHER_BINDINGS);
    let most_values = (device.memory.max_page_size as usize / size_of::<f32>()).min(MOST_VALUES);
    let mut groups = Vec::<Range<usize>>::new();
    let mut values = 0;
    for (index, (x, _)) in weights.iter().enumerate() {
        let size = x.len().next_multiple_of(BLOCK);
        values += size;
        match groups.last_mut() {
            Some(group) if group.len() < bindings.min(MOST_TENSORS) && values <= most_values => {
                group.end += 1;
            }
            _ => {
                groups.push(index..index + 1);
                values = size;
            }
        }
    }
    groups
}

/// The gradient at this place of this block, or 0 past its tensor's end.
#[cube]
fn gradient_at(gradients: &Sequence<Box<[f32]>>, table: &[u32], block: usize, place: usize) -> f32 {
    let tensor = table[4 * block] as usize;
    let at = table[4 * block + 1] as usize + place;
    let mut value = 0.0f32;
    if at < table[4 * block + 2] as usize {
        #[unroll]
        for index in 0..gradients.len() {
            if tensor == index {
                value = gradients.index(index)[at];
            }
        }
    }
    value
}

#[cube(launch)]
fn measure(
    gradients: &Sequence<Box<[f32]>>,
    table: &[u32],
    squares: &mut [f32],
    first: usize,
    blocks: usize,
) {
    let mut part = 0.0f32;
    for place in range_stepped(UNIT_POS as usize, select(CUBE_POS < blocks, BLOCK, 0), LANES) {
        let gradient = gradient_at(gradients, table, CUBE_POS, place);
        part += gradient * gradient;
    }
    let sum = lane_sum(part, LANES);
    if UNIT_POS == 0 && CUBE_POS < blocks {
        squares[first + CUBE_POS] = sum;
    }
}

#[derive(CubeLaunch, CubeType)]
struct Rule {
    blocks: usize,
    /// Of the outcomes.
    row: usize,
    longest: f32,
    growth: f32,
}

#[cube(launch)]
fn decide(
    loss: &[f32],
    squares: &[f32],
    scale: &mut [f32],
    factor: &mut [f32],
    outcomes: &mut [f32],
    rule: &Rule,
) {
    let mut parts = Shared::<[f32]>::new_slice(UNITS);
    let mut part = 0.0f32;
    for block in range_stepped(UNIT_POS as usize, rule.blocks, UNITS) {
        part += squares[block];
    }
    parts[UNIT_POS as usize] = part;
    sync_cube();
    if UNIT_POS == 0 {
        let mut sum = 0.0f32;
        for unit in 0..UNITS {
            sum += parts[unit];
        }
        let before = scale[0];
        let mut length = sum;
        // By its bits, since a shader's compiler may assume that every number is finite.
        if u32::reinterpret(sum) & 0x7f80_0000u32 != 0x7f80_0000u32 {
            length = f32::sqrt(sum) / before;
            let clip = f32::min(rule.longest / (length + 1e-6), 1.0);
            factor[0] = select(rule.longest > 0.0, clip, 1.0) / before;
            scale[0] = f32::min(before * rule.growth, LARGEST_SCALE);
        } else {
            factor[0] = -1.0f32;
            if before > 1.0 {
                length = 0.0;
                scale[0] = before / 2.0;
            }
        }
        outcomes[2 * rule.row] = loss[0];
        outcomes[2 * rule.row + 1] = length;
    }
}

#[derive(CubeLaunch, CubeType)]
struct Step {
    count: usize,
    beta1: f32,
    beta2: f32,
    shrink: f32,
    rate: f32,
    epsilon: f32,
}

#[cube(launch)]
fn update(
    gradients: &Sequence<Box<[f32]>>,
    table: &[u32],
    factor: &[f32],
    weights: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    step: &Step,
) {
    let at = ABSOLUTE_POS;
    if at < step.count && factor[0] >= 0.0 {
        let gradient = gradient_at(gradients, table, at / BLOCK, at % BLOCK) * factor[0];
        let mean = step.beta1 * means[at] + (1.0 - step.beta1) * gradient;
        let square = step.beta2 * squares[at] + (1.0 - step.beta2) * gradient * gradient;
        let shrink = select(table[4 * (at / BLOCK) + 3] != 0, step.shrink, 1.0);
        weights[at] = weights[at] * shrink - step.rate * mean / (f32::sqrt(square) + step.epsilon);
        means[at] = mean;
        squares[at] = square;
    }
}
