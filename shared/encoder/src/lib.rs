//! RoBERTa, XLM-R, BERT and DeBERTa: from a published checkpoint, through an adapter, to a bundle and a [`Model`].

mod backends;
mod checkpoint;
mod families;
mod formats;
mod model;
mod prompt;
mod readout;
mod states;
mod tokenizer;
mod typography;

#[cfg(feature = "webgpu")]
pub use backends::webgpu::device::GpuPolicy;
pub use checkpoint::Checkpoint;
pub use checkpoint::adapter::{Adapter, LowRank};
pub use checkpoint::bit_widths::BitWidths;
pub use families::architecture::{Architecture, Deberta, LayerNames, names};
pub use formats::bundle::{BundleFile, BundleReader, MANIFEST, Provenance, write_bundle};
pub use formats::hugging_face::{
    Pretrained, byte_pair_tokenizer, word_piece_tokenizer, write_hugging_face,
};
pub use model::Model;
pub use model::inspection::Inspection;
#[cfg(feature = "webgpu")]
pub use model::webgpu::{Traffic, WebGpu};
pub use prompt::{InputForm, Prompt};
pub use readout::{Activation, Calibration, Readout};
pub use sequitur_tensor::int8::Precision;
pub use sequitur_tensor::{Matrix, Tensors};
pub use states::LowerLayers;
pub use tokenizer::{Encoding, Tokenizer};
