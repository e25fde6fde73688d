//! How fast the first encoder runs on the visitor's own device.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::Message;

use crate::page::browser::locale::{say, t, worded};
use crate::page::connection::handle::WorkerHandle;
use crate::protocol::{Request, Timing};

/// How many tokens a pair has, and how many pairs are judged together.
const TRIALS: [[usize; 2]; 4] = [[32, 1], [64, 1], [256, 1], [64, 8]];
const RUNS: usize = 5;

#[component]
pub fn Benchmark(encoder: WorkerHandle) -> impl IntoView {
    let rows = RwSignal::new(Vec::<Timing>::new());
    let is_running = RwSignal::new(false);
    let problem = RwSignal::new(None);
    let measure = async move || {
        for [tokens, pairs] in TRIALS {
            let mut timings = Vec::<Timing>::new();
            for _ in 0..RUNS {
                timings.push(encoder.request(Request::Time { tokens, pairs }).await?);
            }
            timings.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
            rows.write().push(timings.swap_remove(RUNS / 2));
        }
        Ok::<_, Message>(())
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
            say!("traffic", dispatches = traffic.dispatches, kilobytes = kilobytes)
        });
        view! {
            <tr>
                <th scope="row">{engine}</th> <td>{tokens}</td> <td>{pairs}</td>
                <td>{format!("{:.1}", milliseconds / pairs as f64)}</td> <td>{work}</td>
            </tr>
        }
    };
    let titles =
        [t("engine"), t("tokens"), t("pairs-at-once"), t("time-a-pair"), t("sent-to-webgpu")];
    view! {
        <p class="hint">
            {say!("timings-hint", runs = RUNS)}
        </p>
        <div class="row">
            <button type="button" id="time" disabled=move || is_running.get() || !encoder.is_ready() on:click=start>
                {move || if is_running.get() { t("measuring") } else { t("measure") }}
            </button>
        </div>
        {move || problem.get().map(|problem| view! { <p class="notice" role="alert">{worded(&problem)}</p> })}
        <div class="scroll" tabindex="0" role="region" aria-label=t("timings") hidden=move || rows.read().is_empty()>
            <table id="timings">
                <thead><tr>{titles.map(|title| view! { <th scope="col">{title}</th> })}</tr></thead>
                <tbody>{move || rows.get().into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}
