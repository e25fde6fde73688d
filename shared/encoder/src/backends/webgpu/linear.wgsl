// y = x · weightᵀ + bias, over the CPU's own tiles of int8, with the rotation of x before it and
// GELU after it where they are wanted.
//
// A workgroup computes a panel of 64 outputs for 16 rows, and an invocation four outputs for four
// rows. Rows are whole blocks long, and past a batch's last row lie others that nothing reads.

struct Settings { blocks: u32, panels: u32, is_rotated: u32, has_gelu: u32 }

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read> x: array<vec4<f32>>;
// [panels][blocks][32 steps][64 outputs], each the weights of four inputs, plus 128.
@group(0) @binding(2) var<storage, read> tiles: array<vec4<u32>>;
// [panels][scales, bias][64 outputs]
@group(0) @binding(3) var<storage, read> affine: array<vec4<f32>>;
@group(0) @binding(4) var<storage, read_write> y: array<vec4<f32>>;

const ROWS = 16u;
const STEPS = 32u;
// One block of each row. The spare element keeps the rows in different banks.
var<workgroup> block: array<array<vec4<f32>, STEPS + 1u>, ROWS>;

// The Hadamard matrix of order four. That of order 128 is three of these and one of order two.
const H4 = mat4x4<f32>(1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1, 1, -1, -1, 1);

fn mix_four(row: u32, first: u32, gap: u32) {
    let mixed = mat4x4(block[row][first], block[row][first + gap], block[row][first + 2u * gap], block[row][first + 3u * gap]) * H4;
    block[row][first] = mixed[0];
    block[row][first + gap] = mixed[1];
    block[row][first + 2u * gap] = mixed[2];
    block[row][first + 3u * gap] = mixed[3];
}

// Four invocations share a row, and each takes a quarter of its block.
fn load_block(lane: u32, start: u32) {
    let row = lane / 4u;
    let first = lane % 4u * 8u;
    if settings.is_rotated == 0u {
        for (var i = first; i < first + 8u; i++) {
            block[row][i] = x[start + i];
        }
        return;
    }
    for (var i = first; i < first + 8u; i += 2u) {
        block[row][i] = H4 * (x[start + i] + x[start + i + 1u]);
        block[row][i + 1u] = H4 * (x[start + i] - x[start + i + 1u]);
    }
    mix_four(row, first, 2u);
    mix_four(row, first + 1u, 2u);
    workgroupBarrier();
    mix_four(row, lane % 4u, 8u);
    mix_four(row, lane % 4u + 4u, 8u);
}

// One input's weight for each of four outputs.
fn weights_at(words: vec4<u32>, shift: u32) -> vec4<f32> {
    return vec4<f32>((words >> vec4(shift)) & vec4(255u)) - 128.0;
}

// x · Φ(x), by Abramowitz and Stegun's formula 7.1.28.
fn gelu(v: vec4<f32>) -> vec4<f32> {
    let z = min(abs(v) * inverseSqrt(2.0), vec4(6.0));
    var power = 1.0 + z * (7.052308e-2 + z * (4.228201e-2 + z * (9.270527e-3 + z * (1.520143e-4 + z * (2.765672e-4 + z * 4.30638e-5)))));
    for (var i = 0u; i < 4u; i++) {
        power *= power;
    }
    return max(v, vec4(0.0)) - 0.5 * abs(v) / power;
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let outputs = lane % 16u;
    let row = lane / 16u * 4u;

    var sums = mat4x4<f32>(); // [row][output]
    for (var b = 0u; b < settings.blocks; b++) {
        load_block(lane, ((group.y * ROWS + lane / 4u) * settings.blocks + b) * STEPS);
        workgroupBarrier();
        let tile = (group.x * settings.blocks + b) * STEPS * 16u + outputs;
        for (var i = 0u; i < STEPS; i++) {
            let words = tiles[tile + i * 16u];
            let weights = mat4x4(weights_at(words, 0u), weights_at(words, 8u), weights_at(words, 16u), weights_at(words, 24u));
            sums += weights * mat4x4(block[row][i], block[row + 1u][i], block[row + 2u][i], block[row + 3u][i]);
        }
        workgroupBarrier();
    }

    for (var r = 0u; r < 4u; r++) {
        var result = sums[r] * affine[group.x * 32u + outputs] + affine[group.x * 32u + 16u + outputs];
        if settings.has_gelu != 0u {
            result = gelu(result);
        }
        y[((group.y * ROWS + row + r) * settings.panels + group.x) * 16u + outputs] = result;
    }
}
