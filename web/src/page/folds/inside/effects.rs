//! What each word does to the model's verdict: the pair is judged again without it.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::uses::explain::{log_odds, passage};

use crate::page::browser::catalogue;
use crate::page::browser::locale::{label_words, say, t};
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::pool::Pool;
use crate::page::verdict::headline::percent;
use crate::protocol::Guess;

#[component]
pub fn Effects(encoder: WorkerHandle, pool: Pool) -> impl IntoView {
    let judged = Memo::new(move |_| encoder.verdict(catalogue::first().method()));
    move || {
        let (verdict, question) = judged.get()?;
        let label = verdict.label.clone()?;
        let whole = *verdict.scores.get(&label)?;
        let read = passage(&question.pair().ok()?, &verdict);
        let words =
            read.each_ref().map(|text| Vec::from_iter(text.split_whitespace().map(str::to_owned)));
        let count = words[0].len() + words[1].len();
        let second = words[0].len();
        // A new verdict disposes of these signals, which ends the run.
        let effects = RwSignal::new(Vec::new());
        let is_running = RwSignal::new(false);
        let is_busy = StoredValue::new(false);
        let task = StoredValue::new((read, words.clone(), label.clone()));
        let toggle = move |_| {
            is_running.update(|is_running| *is_running ^= true);
            if std::mem::replace(&mut is_busy.write_value(), true) {
                return;
            }
            let (read, words, label) = task.get_value();
            let without = move |word: usize| {
                let mut rest = words.clone();
                let (side, index) = if word < second { (0, word) } else { (1, word - second) };
                rest[side].remove(index);
                rest.map(|words| words.join(" "))
            };
            // A text of one word cannot lose it.
            let odds = move |guess: Guess| Some(log_odds(*guess.ok()?.scores.get(&label)?));
            spawn_local(async move {
                let start =
                    encoder.guess(read).await.ok().and_then(&odds).unwrap_or(log_odds(whole));
                let effect = |guess| Some(start - odds(guess)?);
                while is_running.try_get_untracked() == Some(true)
                    && let done = effects.with_untracked(Vec::len)
                    && done < count
                {
                    let pairs = Vec::from_iter((done..count).take(pool.appetite()).map(&without));
                    let Ok(guesses) = pool.guess(&pairs).await else { break };
                    effects.try_update(|effects| effects.extend(guesses.into_iter().map(effect)));
                }
                is_running.try_set(false);
                is_busy.try_set_value(false);
            });
        };
        let text = |(side, first): (usize, usize)| {
            let word = move |(word, index): (&String, usize)| {
                let effect = move || effects.read().get(index).copied().flatten();
                let strength = move || {
                    format!("{:.0}%", 20.0 * effect().map_or(0.0, f64::abs).min(9.0).sqrt())
                };
                let points = move || effect().map(|effect| format!("{effect:+.1}"));
                view! {
                    <span class="token" class:against=move || effect() < Some(0.0) style=("--strength", strength)>
                        {word.clone()} <small>{points}</small>
                    </span>
                }
            };
            view! { <p class="tokens">{words[side].iter().zip(first..).map(word).collect_view()}</p> }
        };
        let texts = [(0, 0), (1, second)].map(text);
        Some(view! {
            <h3>{t("effects")}</h3>
            <p class="hint">
                {say!("effects-hint", label = label_words(label.name()), percent = percent(whole))}
            </p>
            <div class="row">
                <button type="button" id="measure" disabled=move || effects.read().len() == count on:click=toggle>
                    {move || if is_running.get() { t("stop") } else { t("leave-out") }}
                </button>
                <span id="measured" class="hint">
                    {move || say!("words-done", done = effects.read().len(), count = count)}
                </span>
            </div>
            <div id="effects">{texts}</div>
        })
    }
}
