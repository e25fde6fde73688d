// Scores, softmax and context in one, a workgroup to four queries of one head of one pair. The
// scores never leave the workgroup.

struct Settings { stride: u32, head_width: u32, is_first_only: u32, has_positions: u32 }

@group(0) @binding(0) var<uniform> settings: Settings;
// Each pair's first row, and last where the rows end.
@group(0) @binding(1) var<storage, read> starts: array<u32>;
// [rows][query, key, value][stride]
@group(0) @binding(2) var<storage, read> projections: array<f32>;
// [rows][stride], or [pairs][stride] of first tokens only.
@group(0) @binding(3) var<storage, read_write> context: array<f32>;
// Written for first tokens only: [pairs][heads][that pair's keys].
@group(0) @binding(4) var<storage, read_write> weights: array<f32>;
// DeBERTa's relative positions: [rows / STRIP][query, key][heads × head_width][STRIP], and each distance's row.
@group(0) @binding(5) var<storage, read> positions: array<f32>;
@group(0) @binding(6) var<storage, read> buckets: array<u32>;

const FARTHEST = 511u;
const STRIP = 16u;
const LANES = 64u;
// One for each key. The tokenizer never gives more.
var<workgroup> scores: array<vec4<f32>, 512>;
var<workgroup> parts: array<vec4<f32>, LANES>;

@compute @workgroup_size(LANES)
fn main(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let start = starts[group.z];
    let keys = starts[group.z + 1u] - start;
    if 4u * group.x >= keys {
        return;
    }
    let length = 3u * settings.stride;
    let head = group.y * settings.head_width;
    let first = start * length + head;
    // Past the last query, that one is read again.
    let places = min(4u * group.x + vec4(0u, 1u, 2u, 3u), vec4(keys - 1u));
    let queries = first + places * length;
    let hidden = groups.y * settings.head_width;

    var highest = vec4(-3e38);
    for (var k = lane; k < keys; k += LANES) {
        var score = vec4(0.0);
        for (var i = 0u; i < settings.head_width; i++) {
            let at = queries + i;
            let key = projections[first + k * length + settings.stride + i];
            score += key * vec4(projections[at.x], projections[at.y], projections[at.z], projections[at.w]);
        }
        for (var q = 0u; q < 4u * settings.has_positions; q++) {
            let row = buckets[FARTHEST + places[q] - k];
            let position = (row / STRIP * 2u * hidden + head) * STRIP + row % STRIP;
            for (var i = 0u; i < settings.head_width; i++) {
                let key = projections[first + k * length + settings.stride + i];
                score[q] += projections[queries[q] + i] * positions[position + (hidden + i) * STRIP] + key * positions[position + i * STRIP];
            }
        }
        scores[k] = score * inverseSqrt(f32(settings.head_width * (1u + 2u * settings.has_positions)));
        highest = max(highest, scores[k]);
    }
    parts[lane] = highest;
    workgroupBarrier();
    for (var i = 0u; i < LANES; i++) {
        highest = max(highest, parts[i]);
    }
    for (var k = lane; k < keys; k += LANES) {
        scores[k] = exp(scores[k] - highest);
    }
    workgroupBarrier();

    var total = vec4(0.0);
    for (var k = 0u; k < keys; k++) {
        total += scores[k];
    }
    for (var i = lane; i < settings.head_width; i += LANES) {
        var sum = vec4(0.0);
        for (var k = 0u; k < keys; k++) {
            sum += scores[k] * projections[first + k * length + 2u * settings.stride + i];
        }
        sum /= total;
        if settings.is_first_only != 0u {
            context[group.z * settings.stride + head + i] = sum.x;
            continue;
        }
        for (var q = 0u; q < min(4u, keys - 4u * group.x); q++) {
            context[(start + 4u * group.x + q) * settings.stride + head + i] = sum[q];
        }
    }
    if settings.is_first_only != 0u {
        for (var k = lane; k < keys; k += LANES) {
            weights[start * groups.y + group.y * keys + k] = scores[k].x / total.x;
        }
    }
}
