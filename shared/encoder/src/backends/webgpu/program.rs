//! The forward pass as dispatches, which are bound once and serve every batch.

use sequitur_tensor::Norm;
use sequitur_tensor::int8::{BLOCK, Linear, PANEL};
use wgpu::{BindGroup, Buffer, BufferUsages, ComputePipeline};

use super::device::Gpu;
use crate::backends::forward::{Kernels, Layer, Queries, forward};
use crate::families::deberta::Positions;

/// The most tokens in a batch, for which the buffers are made.
pub const MOST_TOKENS: usize = 1024;

pub struct Program {
    pub steps: Vec<Step>,
    pub buffers: Buffers,
    /// The one of those that has the first tokens' final vectors.
    pub summaries: Buffer,
}

pub struct Step {
    pub pipeline: ComputePipeline,
    pub bindings: BindGroup,
    /// The rows that it works on.
    rows: Queries,
    grid: Grid,
}

enum Grid {
    Linear { panels: usize },
    Attention { heads: usize },
    AddNorm,
}

impl Step {
    /// Its workgroups for pairs of these `lengths`. The divisors are those of the shaders.
    pub fn workgroups(&self, lengths: &[usize]) -> [u32; 3] {
        let rows = lengths.iter().map(|&length| self.rows.among(length));
        let grid = match self.grid {
            Grid::Linear { panels } => [panels, rows.sum::<usize>().div_ceil(16), 1],
            Grid::Attention { heads } => {
                [rows.max().unwrap_or(0).div_ceil(4), heads, lengths.len()]
            }
            Grid::AddNorm => [rows.sum(), 1, 1],
        };
        grid.map(|count| count as u32)
    }
}

/// All but the first and the last have a row for each token, padded with zeros to whole blocks.
pub struct Buffers {
    /// Each pair's first row, and last where the rows end.
    pub starts: Buffer,
    /// The embeddings go in here.
    pub tokens: Buffer,
    /// And what a convolution makes of them, here.
    pub convolved: Buffer,
    /// The tokens between a layer's two halves.
    attended: Buffer,
    context: Buffer,
    update: Buffer,
    /// The queries, keys and values, and then the feed-forward block's inside.
    wide: Buffer,
    /// The first tokens' attention in the last layer.
    pub attention: Buffer,
}

impl Program {
    /// Uploads the weights, in the CPU's own packing.
    pub fn new(gpu: &Gpu, layers: &[Layer<Linear>], heads: usize) -> Self {
        let hidden = layers[0].output_norm.gain.len();
        let stride = hidden.next_multiple_of(BLOCK);
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let rows_of = |length: usize| gpu.empty_buffer(MOST_TOKENS * length, usage);
        let buffers = Buffers {
            starts: rows_of(2),
            tokens: rows_of(stride),
            convolved: rows_of(if layers[0].convolution_norm.is_some() { stride } else { 1 }),
            attended: rows_of(stride),
            context: rows_of(stride),
            update: rows_of(stride),
            wide: rows_of((3 * stride).max(layers[0].intermediate.panels.len() * PANEL)),
            attention: rows_of(heads),
        };
        let [linear, attention, add_norm] = [
            wgpu::include_wgsl!("linear.wgsl"),
            wgpu::include_wgsl!("attention.wgsl"),
            wgpu::include_wgsl!("add_norm.wgsl"),
        ]
        .map(|shader| compile(gpu, shader));
        let steps = Vec::new();
        let rows = Queries::All;
        let mut binder = Binder {
            gpu,
            buffers: &buffers,
            tokens: &buffers.tokens,
            attended: &buffers.attended,
            linear,
            attention,
            add_norm,
            hidden,
            heads,
            rows,
            steps,
        };
        forward(&mut binder, layers, Queries::First);
        Self { summaries: binder.tokens.clone(), steps: binder.steps, buffers }
    }
}

fn compile(gpu: &Gpu, shader: wgpu::ShaderModuleDescriptor<'_>) -> ComputePipeline {
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &gpu.device.create_shader_module(shader),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}

/// Goes through the forward pass, and makes a step of each kernel.
struct Binder<'a> {
    gpu: &'a Gpu,
    buffers: &'a Buffers,
    /// Two of those, which change places at a convolution.
    tokens: &'a Buffer,
    attended: &'a Buffer,
    linear: ComputePipeline,
    attention: ComputePipeline,
    add_norm: ComputePipeline,
    hidden: usize,
    heads: usize,
    rows: Queries,
    steps: Vec<Step>,
}

impl Binder<'_> {
    /// Binds `settings` at 0, and `buffers` from 1 on.
    fn step(&mut self, grid: Grid, settings: [usize; 4], buffers: &[&Buffer]) {
        let pipeline = match grid {
            Grid::Linear { .. } => self.linear.clone(),
            Grid::Attention { .. } => self.attention.clone(),
            Grid::AddNorm => self.add_norm.clone(),
        };
        let settings = self.gpu.buffer(&settings.map(|word| word as u32), BufferUsages::UNIFORM);
        let entries: Vec<_> = ([&settings].iter().chain(buffers).zip(0..))
            .map(|(buffer, binding)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        let bindings = self.gpu.device.create_bind_group(&descriptor);
        self.steps.push(Step { pipeline, bindings, rows: self.rows, grid });
    }

    fn linear(&mut self, x: &Buffer, linear: &Linear, has_gelu: bool, y: &Buffer) {
        let tiles = Vec::from_iter(linear.panels.iter().map(|panel| &panel.tiles[..]));
        let affine = Vec::from_iter(linear.panels.iter().map(|panel| [panel.scales, panel.bias]));
        let blocks = tiles[0].len() / (BLOCK * PANEL);
        let panels = tiles.len();
        let tiles = self.gpu.buffer(&tiles.concat(), BufferUsages::STORAGE);
        let affine = self.gpu.buffer(&affine, BufferUsages::STORAGE);
        let settings = [blocks, panels, linear.is_rotated.into(), has_gelu.into()];
        self.step(Grid::Linear { panels }, settings, &[x, &tiles, &affine, y]);
    }

    fn add_norm(
        &mut self,
        [update, residual]: [&Buffer; 2],
        takes_first_tokens: bool,
        norm: &Norm,
        y: &Buffer,
    ) {
        let affine = self.gpu.buffer(&[&norm.gain[..], &norm.bias].concat(), BufferUsages::STORAGE);
        let stride = self.hidden.next_multiple_of(BLOCK);
        let epsilon = norm.epsilon.to_bits();
        let settings = [self.hidden, stride, epsilon as usize, takes_first_tokens.into()];
        let starts = &self.buffers.starts;
        self.step(Grid::AddNorm, settings, &[starts, update, residual, &affine, y]);
    }
}

impl Kernels for Binder<'_> {
    type Linear = Linear;

    fn attend(
        &mut self,
        query_key_value: &Linear,
        positions: Option<&Positions>,
        queries: Queries,
    ) {
        let Buffers { starts, wide, context, attention, .. } = self.buffers;
        self.linear(self.tokens, query_key_value, false, wide);
        self.rows = queries;
        let stride = self.hidden.next_multiple_of(BLOCK);
        let heads = self.heads;
        let settings = [
            stride,
            self.hidden / heads,
            (queries == Queries::First).into(),
            positions.is_some().into(),
        ];
        // Every binding must have a buffer, read or not.
        let (table, buckets) = positions
            .map_or((&[0.0][..], &[0][..]), |it| (it.projected.as_flattened(), &it.buckets));
        let table = self.gpu.buffer(table, BufferUsages::STORAGE);
        let buckets = self.gpu.buffer(buckets, BufferUsages::STORAGE);
        self.step(
            Grid::Attention { heads },
            settings,
            &[starts, wide, context, attention, &table, &buckets],
        );
    }

    fn add_attended(&mut self, output: &Linear, norm: &Norm) {
        let Buffers { context, update, .. } = self.buffers;
        self.linear(context, output, false, update);
        self.add_norm([update, self.tokens], self.rows == Queries::First, norm, self.attended);
    }

    fn feed_forward(&mut self, intermediate: &Linear, output: &Linear, norm: &Norm) {
        let Buffers { wide, update, .. } = self.buffers;
        self.linear(self.attended, intermediate, true, wide);
        self.linear(wide, output, false, update);
        self.add_norm([update, self.attended], false, norm, self.tokens);
    }

    fn add_convolved(&mut self, norm: &Norm) {
        self.add_norm([&self.buffers.convolved, self.tokens], false, norm, self.attended);
        std::mem::swap(&mut self.tokens, &mut self.attended);
    }
}
