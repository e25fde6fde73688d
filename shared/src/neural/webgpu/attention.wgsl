// Scaled dot-product attention, a workgroup to each query of each head.

struct Settings { queries: u32, keys: u32, hidden: u32, head_width: u32 }

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read> query: array<f32>;
@group(0) @binding(2) var<storage, read> key: array<f32>;
@group(0) @binding(3) var<storage, read> value: array<f32>;
@group(0) @binding(4) var<storage, read_write> context: array<f32>; // [queries, hidden]
@group(0) @binding(5) var<storage, read_write> weights: array<f32>; // [heads, queries, keys]

const LANES = 64u;
// One for each key. The tokenizer never gives more.
var<workgroup> scores: array<f32, 512>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let head = group.y * settings.head_width;
    let row = group.x * settings.hidden + head;

    for (var k = lane; k < settings.keys; k += LANES) {
        var score = 0.0;
        for (var i = 0u; i < settings.head_width; i++) {
            score += query[row + i] * key[k * settings.hidden + head + i];
        }
        scores[k] = score * inverseSqrt(f32(settings.head_width));
    }
    workgroupBarrier();

    var highest = scores[0];
    for (var k = 1u; k < settings.keys; k++) {
        highest = max(highest, scores[k]);
    }
    workgroupBarrier();
    for (var k = lane; k < settings.keys; k += LANES) {
        scores[k] = exp(scores[k] - highest);
    }
    workgroupBarrier();
    var total = 0.0;
    for (var k = 0u; k < settings.keys; k++) {
        total += scores[k];
    }

    for (var k = lane; k < settings.keys; k += LANES) {
        weights[(group.y * settings.queries + group.x) * settings.keys + k] = scores[k] / total;
    }
    for (var i = lane; i < settings.head_width; i += LANES) {
        var sum = 0.0;
        for (var k = 0u; k < settings.keys; k++) {
            sum += scores[k] * value[k * settings.hidden + head + i];
        }
        context[row + i] = sum / total;
    }
}
