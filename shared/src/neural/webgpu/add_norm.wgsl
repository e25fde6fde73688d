// x = layer_norm(x + residual), a workgroup to a row.

struct Settings { columns: u32, epsilon: f32 }

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> x: array<f32>;
@group(0) @binding(2) var<storage, read> residual: array<f32>;
@group(0) @binding(3) var<storage, read> gain: array<f32>;
@group(0) @binding(4) var<storage, read> bias: array<f32>;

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
    let row = group.x * settings.columns;

    var sum = 0.0;
    for (var i = lane; i < settings.columns; i += LANES) {
        x[row + i] += residual[row + i];
        sum += x[row + i];
    }
    let mean = row_mean(lane, sum);

    var squares = 0.0;
    for (var i = lane; i < settings.columns; i += LANES) {
        let deviation = x[row + i] - mean;
        squares += deviation * deviation;
    }
    let scale = inverseSqrt(row_mean(lane, squares) + settings.epsilon);

    for (var i = lane; i < settings.columns; i += LANES) {
        x[row + i] = (x[row + i] - mean) * scale * gain[i] + bias[i];
    }
}
