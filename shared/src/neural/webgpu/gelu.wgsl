// GELU in place, in its exact form x · Φ(x).

struct Settings { columns: u32 }

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> x: array<f32>;

// Abramowitz and Stegun's formula 7.1.26, within 1.5e-7.
fn erf(z: f32) -> f32 {
    let t = 1.0 / (1.0 + 0.3275911 * abs(z));
    let series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
    return sign(z) * (1.0 - series * exp(-z * z));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < settings.columns {
        let at = id.y * settings.columns + id.x;
        x[at] *= 0.5 * (1.0 + erf(x[at] * inverseSqrt(2.0)));
    }
}
