//! How fast RoBERTa runs on the visitor's own device.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::judge::Judge;
use crate::messages::{Errand, Timing};

/// How many tokens a pair has, and how many pairs are judged together.
const TRIALS: [[usize; 2]; 4] = [[32, 1], [64, 1], [256, 1], [64, 8]];
const RUNS: usize = 5;

#[component]
pub fn Benchmark(encoder: Judge) -> impl IntoView {
    let (rows, is_running) = (RwSignal::new(Vec::<Timing>::new()), RwSignal::new(false));
    let problem = RwSignal::new(None);
    let measure = async move || {
        for [tokens, pairs] in TRIALS {
            let mut timings = Vec::<Timing>::new();
            for _ in 0..RUNS {
                timings.push(encoder.errand(Errand::Time { tokens, pairs }).await?);
            }
            timings.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
            rows.write().push(timings.swap_remove(RUNS / 2));
        }
        Ok::<_, String>(())
    };
    let start = move |_| {
        is_running.set(true);
        spawn_local(async move {
            problem.set(measure().await.err());
            is_running.set(false);
        });
    };
    let row = |Timing { engine, tokens, pairs, milliseconds, traffic }| {
        let work = traffic.map(|traffic| {
            let kilobytes = (traffic.bytes_written + traffic.bytes_read) / 1000;
            format!("{} dispatches, {kilobytes} kB", traffic.dispatches)
        });
        view! {
            <tr>
                <th scope="row">{engine}</th> <td>{tokens}</td> <td>{pairs}</td>
                <td>{format!("{:.1}", milliseconds / pairs as f64)}</td> <td>{work}</td>
            </tr>
        }
    };
    let titles = ["Engine", "Tokens", "Pairs at once", "ms a pair", "Sent to WebGPU"];
    view! {
        <p class="hint">
            {format!("Each row is the median of {RUNS} runs in one worker, from text to verdict. To compare engines, change the Engine setting and measure again.")}
        </p>
        <div class="row">
            <button type="button" id="time" disabled=move || is_running.get() || !encoder.is_ready() on:click=start>
                {move || if is_running.get() { "Measuring…" } else { "Measure RoBERTa" }}
            </button>
        </div>
        {move || problem.get().map(|problem| view! { <p class="notice" role="alert">{problem}</p> })}
        <div class="scroll" tabindex="0" role="region" aria-label="Timings" hidden=move || rows.read().is_empty()>
            <table id="timings">
                <thead><tr>{titles.map(|title| view! { <th scope="col">{title}</th> })}</tr></thead>
                <tbody>{move || rows.get().into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}
