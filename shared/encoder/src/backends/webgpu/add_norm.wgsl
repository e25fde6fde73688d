// y = layer_norm(update + residual), a workgroup to a row.

struct Settings { columns: u32, stride: u32, epsilon: f32, takes_first_tokens: u32 }

@group(0) @binding(0) var<uniform> settings: Settings;
// Each pair's first row.
@group(0) @binding(1) var<storage, read> starts: array<u32>;
@group(0) @binding(2) var<storage, read> update: array<f32>;
@group(0) @binding(3) var<storage, read> residual: array<f32>;
// [gain, bias][columns]
@group(0) @binding(4) var<storage, read> affine: array<f32>;
@group(0) @binding(5) var<storage, read_write> y: array<f32>;

const LANES = 64u;
var<workgroup> parts: array<f32, LANES>;

// The mean over the row, from each lane's part of the sum.
fn row_mean(lane: u32, part: f32) -> f32 {
    parts[lane] = part;
    workgroupBarrier();
    var sum = 0.0;
    for (var i = 0u; i < LANES; i++) {
        sum += parts[i];
    }
    workgroupBarrier();
    return sum / f32(settings.columns);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let row = group.x * settings.stride;
    var residual_row = row;
    if settings.takes_first_tokens != 0u {
        residual_row = starts[group.x] * settings.stride;
    }

    var sum = 0.0;
    for (var i = lane; i < settings.columns; i += LANES) {
        y[row + i] = update[row + i] + residual[residual_row + i];
        sum += y[row + i];
    }
    let mean = row_mean(lane, sum);

    var squares = 0.0;
    for (var i = lane; i < settings.columns; i += LANES) {
        let deviation = y[row + i] - mean;
        squares += deviation * deviation;
    }
    let scale = inverseSqrt(row_mean(lane, squares) + settings.epsilon);

    for (var i = lane; i < settings.columns; i += LANES) {
        y[row + i] = (y[row + i] - mean) * scale * affine[i] + affine[settings.columns + i];
    }
}
