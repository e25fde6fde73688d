//! What `--device` can name.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeviceChoice {
    Auto,
    /// An index into the adapters, the most capable first.
    Gpu(usize),
    Cpu,
}

impl FromStr for DeviceChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "auto" => Ok(Self::Auto),
            "cpu" => Ok(Self::Cpu),
            "gpu" => Ok(Self::Gpu(0)),
            _ => (text.strip_prefix("gpu:").and_then(|index| index.parse().ok()).map(Self::Gpu))
                .ok_or("use auto, cpu, gpu, or gpu:N counted from 0"),
        }
    }
}
