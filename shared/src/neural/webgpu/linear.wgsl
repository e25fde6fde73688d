// y = x · weightᵀ + bias, over int8 weights. An invocation computes four outputs for four rows.

struct Settings { rows: u32, inputs: u32, outputs: u32 }

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read> x: array<f32>;
// [panels][steps][16 outputs][2 inputs] of int8, so an element is one step for four outputs.
@group(0) @binding(2) var<storage, read> panels: array<vec2<i32>>;
@group(0) @binding(3) var<storage, read> scales: array<f32>;
@group(0) @binding(4) var<storage, read> bias: array<f32>;
@group(0) @binding(5) var<storage, read_write> y: array<f32>;

// One input of four rows, given where each row starts.
fn column(starts: vec4<u32>, input: u32) -> vec4<f32> {
    let at = starts + input;
    return vec4(x[at.x], x[at.y], x[at.z], x[at.w]);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let first_output = 4u * id.x;
    let first_row = 4u * id.y;
    if first_output >= settings.outputs {
        return;
    }
    // Past an edge the last row or input is read again. Its weight is zero, or its sum unused.
    let starts = min(first_row + vec4(0u, 1u, 2u, 3u), vec4(settings.rows - 1u)) * settings.inputs;
    let steps = (settings.inputs + 1u) / 2u;
    let panel = (id.x / 4u) * steps * 4u + id.x % 4u;

    var sums = mat4x4<f32>(); // [row][output]
    for (var step = 0u; step < steps; step++) {
        let words = panels[panel + 4u * step].xxyy;
        // Shifting a byte to the top and back extends its sign.
        let even = vec4<f32>((words << vec4(24u, 8u, 24u, 8u)) >> vec4(24u));
        let odd = vec4<f32>((words << vec4(16u, 0u, 16u, 0u)) >> vec4(24u));
        let a = column(starts, 2u * step);
        let b = column(starts, min(2u * step + 1u, settings.inputs - 1u));
        sums[0] += a.x * even + b.x * odd;
        sums[1] += a.y * even + b.y * odd;
        sums[2] += a.z * even + b.z * odd;
        sums[3] += a.w * even + b.w * odd;
    }

    for (var r = 0u; r < min(4u, settings.rows - first_row); r++) {
        for (var o = 0u; o < min(4u, settings.outputs - first_output); o++) {
            let output = first_output + o;
            y[(first_row + r) * settings.outputs + output] = sums[r][o] * scales[output] + bias[output];
        }
    }
}
