//! The encoder's kernels as WGSL dispatches, recorded into one submission.

use wgpu::{Buffer, BufferUsages, ComputePipeline};

use super::device::Gpu;
use crate::neural::cpu::{self, PANEL, Packed};
use crate::neural::encoder::{Kernels, Layer};

/// Invocations in a workgroup, as every shader declares.
const WORKGROUP: usize = 64;
/// The rows, and the outputs, that one invocation of `linear.wgsl` computes.
const TILE: usize = 4;

pub struct Pipelines {
    linear: ComputePipeline,
    gelu: ComputePipeline,
    add_norm: ComputePipeline,
    attention: ComputePipeline,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let compile = |shader| {
            gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &gpu.device.create_shader_module(shader),
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        };
        Self {
            linear: compile(wgpu::include_wgsl!("linear.wgsl")),
            gelu: compile(wgpu::include_wgsl!("gelu.wgsl")),
            add_norm: compile(wgpu::include_wgsl!("add_norm.wgsl")),
            attention: compile(wgpu::include_wgsl!("attention.wgsl")),
        }
    }
}

pub struct Linear {
    outputs: usize,
    panels: Buffer,
    scales: Buffer,
    bias: Buffer,
}

impl Linear {
    /// Uploads a layer that [`is_int8`], in the CPU's own packing.
    pub fn new(gpu: &Gpu, linear: &cpu::Linear) -> Self {
        const { assert!(PANEL == 16, "linear.wgsl reads panels of 16 outputs") };
        let Packed::Int8(panels) = &linear.weight else { unreachable!("checked by `is_int8`") };
        Self {
            outputs: linear.bias.len(),
            panels: gpu.buffer(&panels.values, BufferUsages::STORAGE),
            scales: gpu.buffer(&panels.scales, BufferUsages::STORAGE),
            bias: gpu.buffer(&linear.bias, BufferUsages::STORAGE),
        }
    }
}

pub fn is_int8(layer: &Layer<cpu::Linear, cpu::Norm>) -> bool {
    let mut all = true;
    layer.map(&mut all, |all, linear| *all &= matches!(linear.weight, Packed::Int8(_)), |_, _| ());
    all
}

pub struct Norm {
    gain: Buffer,
    bias: Buffer,
    epsilon: f32,
}

impl Norm {
    pub fn new(gpu: &Gpu, norm: &cpu::Norm) -> Self {
        let [gain, bias] = [&norm.gain, &norm.bias].map(|v| gpu.buffer(v, BufferUsages::STORAGE));
        Self { gain, bias, epsilon: norm.epsilon }
    }
}

/// The first `rows` rows of a row-major buffer.
pub struct Matrix {
    rows: usize,
    columns: usize,
    buffer: Buffer,
}

/// One forward pass, being recorded.
pub struct Pass<'a> {
    gpu: &'a Gpu,
    pipelines: &'a Pipelines,
    commands: wgpu::CommandEncoder,
    /// Destroyed after submission, since a browser would leave them to its garbage collector.
    temporaries: Vec<Buffer>,
}

impl<'a> Pass<'a> {
    pub fn new(gpu: &'a Gpu, pipelines: &'a Pipelines) -> Self {
        let commands = gpu.device.create_command_encoder(&Default::default());
        Self { gpu, pipelines, commands, temporaries: Vec::new() }
    }

    pub fn upload(&mut self, x: &cpu::Matrix) -> Matrix {
        let matrix = self.matrix(x.rows(), x.columns);
        self.gpu.queue.write_buffer(&matrix.buffer, 0, bytemuck::cast_slice(&x.values));
        matrix
    }

    /// Submits the pass. The buffer that comes back will hold `results`, one after the other.
    pub fn submit(mut self, results: [Matrix; 2]) -> Buffer {
        let floats = results.iter().map(|result| result.rows * result.columns).sum();
        let output = self.gpu.empty_buffer(floats, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let mut offset = 0;
        for result in results {
            let size = (result.rows * result.columns * size_of::<f32>()) as u64;
            self.commands.copy_buffer_to_buffer(&result.buffer, 0, &output, offset, size);
            offset += size;
        }
        self.gpu.queue.submit([self.commands.finish()]);
        self.temporaries.iter().for_each(Buffer::destroy);
        output
    }

    fn matrix(&mut self, rows: usize, columns: usize) -> Matrix {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let buffer = self.gpu.empty_buffer(rows * columns, usage);
        self.temporaries.push(buffer.clone());
        Matrix { rows, columns, buffer }
    }

    /// Binds `settings` at 0 and `buffers` from 1 on, and dispatches a grid of workgroups.
    fn dispatch(
        &mut self,
        pipeline: &ComputePipeline,
        settings: [u32; 4],
        buffers: &[&Buffer],
        [x, y]: [usize; 2],
    ) {
        let settings = self.gpu.buffer(&settings, BufferUsages::UNIFORM);
        let entries: Vec<_> = ([&settings].iter().chain(buffers).zip(0..))
            .map(|(buffer, binding)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        let layout = pipeline.get_bind_group_layout(0);
        let descriptor =
            wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries };
        let mut pass = self.commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.gpu.device.create_bind_group(&descriptor), &[]);
        pass.dispatch_workgroups(x as u32, y as u32, 1);
        self.temporaries.push(settings.clone());
    }
}

impl Kernels for Pass<'_> {
    type Matrix = Matrix;
    type Linear = Linear;
    type Norm = Norm;

    fn linear(&mut self, x: &Matrix, linear: &Linear) -> Matrix {
        let y = self.matrix(x.rows, linear.outputs);
        let settings = [x.rows as u32, x.columns as u32, y.columns as u32, 0];
        let buffers = [&x.buffer, &linear.panels, &linear.scales, &linear.bias, &y.buffer];
        let grid = [y.columns.div_ceil(TILE * WORKGROUP), y.rows.div_ceil(TILE)];
        self.dispatch(&self.pipelines.linear, settings, &buffers, grid);
        y
    }

    fn gelu(&mut self, x: Matrix) -> Matrix {
        let grid = [x.columns.div_ceil(WORKGROUP), x.rows];
        self.dispatch(&self.pipelines.gelu, [x.columns as u32, 0, 0, 0], &[&x.buffer], grid);
        x
    }

    fn add_norm(&mut self, x: Matrix, residual: &Matrix, norm: &Norm) -> Matrix {
        let settings = [x.columns as u32, norm.epsilon.to_bits(), 0, 0];
        let buffers = [&x.buffer, &residual.buffer, &norm.gain, &norm.bias];
        self.dispatch(&self.pipelines.add_norm, settings, &buffers, [x.rows, 1]);
        x
    }

    fn attention(&mut self, [query, key, value]: [&Matrix; 3], heads: usize) -> [Matrix; 2] {
        let context = self.matrix(query.rows, query.columns);
        let weights = self.matrix(heads * query.rows, key.rows);
        let settings =
            [query.rows, key.rows, query.columns, query.columns / heads].map(|n| n as u32);
        let buffers = [query, key, value, &context, &weights].map(|matrix| &matrix.buffer);
        self.dispatch(&self.pipelines.attention, settings, &buffers, [query.rows, heads]);
        [context, weights]
    }

    fn first_row(&mut self, x: &Matrix) -> Matrix {
        Matrix { rows: 1, columns: x.columns, buffer: x.buffer.clone() }
    }
}
