//! A model whose layers run on WebGPU.

use bytemuck::cast_slice;
use sequitur_tensor::Matrix;
use sequitur_tensor::int8::BLOCK;
use sequitur_types::{Error, Pair, Result, Verdict};
use serde::{Deserialize, Serialize};
use wgpu::BufferUsages;

use super::known_answer::KnownAnswer;
use super::{Model, Reading, abstention};
use crate::backends::forward::Encoded;
use crate::backends::webgpu::device::{Gpu, GpuPolicy};
use crate::backends::webgpu::program::{MOST_TOKENS, Program};
use crate::tokenizer::Encoding;

/// The most pairs in a batch, for which the read-back buffer is made.
const MOST_PAIRS: usize = 64;

/// A model's encoder layers on a WebGPU device. The [`Model`] stays whole beside it, for the
/// embeddings and the head, and to go on with if the device is lost.
pub struct WebGpu {
    gpu: Gpu,
    program: Program,
    read_back: wgpu::Buffer,
    hidden: usize,
    /// What has been asked of the device since the weights were uploaded and checked.
    pub traffic: Traffic,
}

/// Counts of the work given to a device.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    /// Each is one submission and one read-back.
    pub batches: usize,
    /// Kernels started.
    pub dispatches: usize,
    /// Embeddings, and where each pair starts.
    pub bytes_written: usize,
    /// Each pair's summary and attention.
    pub bytes_read: usize,
}

impl WebGpu {
    /// Uploads a quantised model, and checks its known answer there.
    pub async fn new(model: &Model, adapters: GpuPolicy) -> Result<Self> {
        let layers = model.weights.layers.int8();
        let heads = model.weights.layers.heads;
        let layers = layers.ok_or(Error::WebGpu("it runs bundles and runs, not f32".into()))?;
        let known_answer = model.known_answer.clone().map_or_else(|| KnownAnswer::of(model), Ok)?;
        let gpu = Gpu::open(adapters).await?;
        let hidden = layers[0].output_norm.gain.len();
        let results = MOST_PAIRS * hidden.next_multiple_of(BLOCK) + MOST_TOKENS * heads;
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let build = || (Program::new(&gpu, layers, heads), gpu.empty_buffer(results, usage));
        let (program, read_back) = gpu.checked(build).await?;

        let mut engine = Self { gpu, program, read_back, hidden, traffic: Traffic::default() };
        known_answer
            .check(&engine.logits(model, &known_answer.pair()?).await?)
            .map_err(Error::WebGpu)?;
        Ok(Self { traffic: Traffic::default(), ..engine })
    }

    /// Whether the adapter is a program on the CPU, not a GPU.
    pub fn is_software(&self) -> bool {
        self.gpu.is_software
    }

    /// [`Model::logits`], for the model that was uploaded.
    pub async fn logits(&mut self, model: &Model, pair: &Pair) -> Result<Vec<f32>> {
        let encoded = self.encode(model, &[&model.tokenizer.encode(pair)?]).await?;
        Ok(model.weights.head.logits(&encoded[0].summary))
    }

    /// [`Model::classify`] of each pair, in as few batches as hold them. The outer error is the
    /// device's.
    pub async fn classify(
        &mut self,
        model: &Model,
        pairs: &[Pair],
    ) -> Result<Vec<Result<Verdict>>> {
        let is_short =
            |reading: &Result<Reading>| !reading.as_ref().is_ok_and(|it| model.needs_parts(it));
        let readings =
            Vec::from_iter(pairs.iter().map(|pair| Some(model.reading(pair)).filter(is_short)));
        let is_long = Vec::from_iter(readings.iter().map(Option::is_none));
        let mut short =
            self.read(model, readings.into_iter().flatten().collect()).await?.into_iter();
        let mut verdicts = Vec::new();
        for (pair, is_long) in pairs.iter().zip(is_long) {
            if !is_long {
                verdicts.extend(short.next());
                continue;
            }
            let read =
                async |pair: &Pair| self.read(model, vec![model.reading(pair)]).await?.remove(0);
            match model.classify_by_parts(pair, read).await {
                Err(error @ Error::WebGpu(_)) => return Err(error),
                verdict => verdicts.push(verdict),
            }
        }
        Ok(verdicts)
    }

    async fn read(
        &mut self,
        model: &Model,
        readings: Vec<Result<Reading>>,
    ) -> Result<Vec<Result<Verdict>>> {
        let encodings = Vec::from_iter(readings.iter().flatten().map(|reading| &reading.encoding));
        let mut encoded = Vec::new();
        while let rest @ [_, ..] = &encodings[encoded.len()..] {
            let mut tokens = 0;
            let fit = rest.iter().take(MOST_PAIRS).take_while(|encoding| {
                tokens += encoding.ids.len();
                tokens <= MOST_TOKENS
            });
            encoded.extend(self.encode(model, &rest[..fit.count()]).await?);
        }
        let mut encoded = encoded.into_iter();
        let mut verdict =
            |reading| model.verdict(&reading, &encoded.next().expect("each was encoded"));
        Ok(readings
            .into_iter()
            .map(|reading| reading.map_or_else(abstention, &mut verdict))
            .collect())
    }

    /// One batch, whose pairs lie end to end with no padding between them.
    async fn encode(&mut self, model: &Model, batch: &[&Encoding]) -> Result<Vec<Encoded>> {
        let stride = self.hidden.next_multiple_of(BLOCK);
        let heads = model.weights.layers.heads;
        let mut embedded = Vec::new();
        let mut convolved = Vec::new();
        let mut starts = vec![0];
        let append = |all: &mut Vec<f32>, x: &Matrix| {
            for row in x.values.chunks(self.hidden) {
                all.extend_from_slice(row);
                all.resize(all.len().next_multiple_of(stride), 0.0);
            }
        };
        for encoding in batch {
            let x = model.weights.embeddings.embed(encoding);
            append(&mut embedded, &x);
            append(&mut convolved, &model.weights.layers.convolved(&x));
            starts.push((embedded.len() / stride) as u32);
        }
        let lengths = Vec::from_iter(batch.iter().map(|encoding| encoding.ids.len()));
        let sizes = [batch.len() * stride, embedded.len() / stride * heads];

        self.gpu.checked(|| self.submit([&embedded, &convolved], &starts, &lengths, sizes)).await?;
        let results = self.gpu.read(&self.read_back, sizes[0] + sizes[1]).await?;
        self.traffic.batches += 1;
        self.traffic.dispatches += self.program.steps.len();
        self.traffic.bytes_written +=
            size_of_val(&embedded[..]) + size_of_val(&convolved[..]) + size_of_val(&starts[..]);
        self.traffic.bytes_read += size_of_val(&results[..]);

        let (summaries, attention) = results.split_at(sizes[0]);
        let of_pair = |(pair, columns): (usize, usize)| {
            let values = attention[starts[pair] as usize * heads..][..columns * heads].to_vec();
            let summary = summaries[pair * stride..][..self.hidden].to_vec();
            Encoded { summary, attention: Matrix { columns, values } }
        };
        Ok(lengths.into_iter().enumerate().map(of_pair).collect())
    }

    /// `sizes` are the floats to read back, of the summaries and of the attention.
    fn submit(
        &self,
        [embedded, convolved]: [&[f32]; 2],
        starts: &[u32],
        lengths: &[usize],
        sizes: [usize; 2],
    ) {
        let Gpu { device, queue, .. } = &self.gpu;
        let Program { steps, buffers, .. } = &self.program;
        queue.write_buffer(&buffers.tokens, 0, cast_slice(embedded));
        queue.write_buffer(&buffers.convolved, 0, cast_slice(convolved));
        queue.write_buffer(&buffers.starts, 0, cast_slice(starts));
        let mut commands = device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        for step in steps {
            let [x, y, z] = step.workgroups(lengths);
            pass.set_pipeline(&step.pipeline);
            pass.set_bind_group(0, &step.bindings, &[]);
            pass.dispatch_workgroups(x, y, z);
        }
        drop(pass);
        let [summaries, attention] = sizes.map(|floats| (floats * size_of::<f32>()) as u64);
        commands.copy_buffer_to_buffer(&self.program.summaries, 0, &self.read_back, 0, summaries);
        commands.copy_buffer_to_buffer(
            &buffers.attention,
            0,
            &self.read_back,
            summaries,
            attention,
        );
        queue.submit([commands.finish()]);
    }
}
