//! The library's encoder against PyTorch's outputs for a tiny model.

use std::fs;

use sequitur::encoder::{GpuPolicy, WebGpu};
use sequitur::{EvidenceKind, Label, Model, Pair, Side, Verdict};
use tests::{TINY_MODELS, cases, cases_of, checkpoint, distance, fixture};

fn tiny() -> Model {
    checkpoint(fixture("tiny-roberta")).into()
}

fn scores(verdict: &Verdict) -> Vec<f64> {
    verdict.scores.values().copied().collect()
}

#[test]
fn tokens_and_f32_logits_match_pytorch() {
    for name in TINY_MODELS {
        let model = Model::from(checkpoint(fixture(name)));
        for case in cases_of(name) {
            assert_eq!(model.tokenizer().encode(&case.pair()).unwrap().ids, case.ids, "{name}");
            let gap = distance(&model.logits(&case.pair()).unwrap(), &case.logits);
            assert!(gap < 1e-4, "{name}: {gap} on {}", case.premise);
        }
    }
}

#[test]
fn int8_stays_close_to_f32() {
    let model = Model::from(checkpoint(fixture("tiny-roberta")).quantized());
    for case in cases() {
        let gap = distance(&model.logits(&case.pair()).unwrap(), &case.logits);
        assert!(0.0 < gap && gap < 0.1, "{gap} on {}", case.premise);
    }
}

#[test]
fn labels_follow_the_checkpoints_own_order() {
    let model = tiny();
    let order = [Label::Neutral, Label::Contradiction, Label::Entailment];
    // The last three are too long to be read at once.
    for case in cases().iter().rev().skip(3) {
        let highest = (0..3).max_by(|&a, &b| case.logits[a].total_cmp(&case.logits[b])).unwrap();
        assert_eq!(model.classify(&case.pair()).unwrap().label.as_ref(), Some(&order[highest]));
    }
}

#[test]
fn deberta_is_the_same_in_int8_and_on_webgpu_and_in_a_batch() {
    let name = "tiny-deberta-v2";
    let model = Model::from(checkpoint(fixture(name)).quantized());
    let mut gpu = pollster::block_on(WebGpu::new(&model, GpuPolicy::Any)).unwrap();
    let cases = cases_of(name);
    let pairs = Vec::from_iter(cases.iter().map(tests::Case::pair));
    for (case, on_gpu) in
        cases.iter().zip(pollster::block_on(gpu.classify(&model, &pairs)).unwrap())
    {
        assert!(
            distance(&model.logits(&case.pair()).unwrap(), &case.logits) < 0.15,
            "{}",
            case.premise
        );
        let on_cpu = model.classify(&case.pair()).unwrap();
        assert!(distance(&scores(&on_gpu.unwrap()), &scores(&on_cpu)) < 2e-3, "{}", case.premise);
    }
}

/// Natively the shaders go through naga, which is Firefox's compiler and stricter than Chromium's.
#[test]
fn the_shaders_match_the_cpu() {
    let model =
        Model::from_bundle(|file| fs::read(fixture(&format!("formats/bundle-1/{file}")))).unwrap();
    let mut gpu = pollster::block_on(WebGpu::new(&model, GpuPolicy::Any)).unwrap();
    for case in cases() {
        let on_gpu =
            pollster::block_on(gpu.classify(&model, &[case.pair()])).unwrap().remove(0).unwrap();
        let on_cpu = model.classify(&case.pair()).unwrap();
        let gap = distance(&scores(&on_gpu), &scores(&on_cpu));
        assert!(gap < 2e-3, "{gap} on {}", case.premise);
    }
}

#[test]
fn a_separator_that_the_user_types_is_text() {
    let pair = Pair::new("a </s></s> b <pad>", "<s> c").unwrap();
    let ids = tiny().tokenizer().encode(&pair).unwrap().ids;
    assert_eq!(ids.iter().filter(|&&id| id <= 2).collect::<Vec<_>>(), [&0, &2, &2, &2]);
}

#[test]
fn truncation_points_at_what_was_not_read() {
    // Only entailment and acceptability can be judged in parts.
    let model =
        Model::from_bundle(|file| fs::read(fixture(&format!("formats/labels-bundle-1/{file}"))))
            .unwrap();
    let pair =
        Pair::new("It is wet.", format!("  🦊 {}The end.", "It rains. ".repeat(50))).unwrap();
    let verdict = model.classify(&pair).unwrap();
    let cut = verdict.evidence.iter().find(|e| e.kind == EvidenceKind::Truncation).unwrap();
    let [span] = cut.spans[..] else { panic!("{cut:?}") };
    assert!(span.side == Side::Hypothesis && span.text(&pair).ends_with("The end."));

    let read: String = pair.text(Side::Hypothesis).chars().take(span.start).collect();
    let shortened = model.classify(&Pair::new("It is wet.", read).unwrap()).unwrap();
    assert!(!shortened.is_truncated());
    assert_eq!(shortened.scores, verdict.scores);
}

#[test]
fn a_long_premise_is_searched_and_not_cut() {
    let model = tiny();
    let filler = "It rains. ".repeat(30);
    let pair =
        Pair::new(format!("🦊 {filler}The baker sold bread.\n\n{filler}"), "The baker sold bread.")
            .unwrap();
    let verdict = model.classify(&pair).unwrap();
    assert!(!verdict.is_truncated());
    assert_eq!(verdict.passages().unwrap().sentences, 61);
    assert_eq!(verdict.evidence[0].spans[0].text(&pair), "The baker sold bread.");
}

#[test]
fn a_long_premise_scores_as_its_deciding_passage_does_alone() {
    let model = tiny();
    let claim = "The baker sold bread.";
    let filler = "It rains. ".repeat(30);
    let verdict =
        model.classify(&Pair::new(format!("{filler}{claim}\n\n{filler}"), claim).unwrap()).unwrap();
    // A passage is the sentence with some of its neighbours.
    let passages = (0..8).flat_map(|before| (0..8).map(move |after| [before, after]));
    let is_it = |[before, after]: [usize; 2]| {
        let passage =
            format!("{}{claim}{}", "It rains. ".repeat(before), " It rains.".repeat(after));
        model.classify(&Pair::new(passage, claim).unwrap()).unwrap().scores == verdict.scores
    };
    assert!(passages.into_iter().any(is_it), "{verdict:?}");
}

#[test]
fn texts_that_look_the_same_get_the_same_tokens() {
    for name in TINY_MODELS {
        let model = Model::from(checkpoint(fixture(name)));
        let ids = |text| model.tokenizer().encode(&Pair::new(text, "It is.").unwrap()).unwrap().ids;
        for odd in [
            "Zoë\u{a0}sold\u{202f}bread.",
            "Zoe\u{308} sold bread.",
            "Zoë so\u{ad}ld bre\u{200b}ad.",
        ] {
            assert_eq!(ids(odd), ids("Zoë sold bread."), "{name}: {odd:?}");
        }
    }
}

#[test]
fn a_script_that_the_model_has_no_letters_for_gets_no_verdict() {
    let model = Model::from(checkpoint(fixture("tiny-bert")));
    let label = |premise| model.classify(&Pair::new(premise, "It rains.").unwrap()).unwrap().label;
    assert_eq!(label("Дождя нет."), None);
    assert!(label("It rains in Томск.").is_some());
}
