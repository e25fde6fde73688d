//! Judging a file of pairs in the background, in the analysis worker that keeps it.

use futures::future::try_join;
use leptos::prelude::*;
use sequitur::Message;
use sequitur::methods::Query;
use sequitur::models::ModelId;

use crate::page::browser::locale::{t, worded};
use crate::page::browser::{attachments, catalogue};
use crate::page::connection::driver::drive;
use crate::page::connection::workers::Workers;
use crate::page::store::Store;
use crate::protocol::corpus::CorpusRequest;
use crate::protocol::{Guesses, Request};
use crate::state::corpus::{Corpus, CorpusAsk, CorpusEvent, CorpusReply, Reading};
use crate::state::{Part, Ticket};

/// Does what the corpus asks for.
pub fn run(store: Store, workers: Workers) {
    let model = move || {
        store.peek(|state| state.corpus.opened.as_ref().map_or(catalogue::first(), |it| it.model))
    };
    // The model's guesses at the pairs from a ticket's row on.
    let ahead = StoredValue::new(None::<(Ticket, Guesses)>);
    let reply = async move |ticket: Ticket,
                            ask,
                            Reading { file, layout, with_model }|
                -> Result<_, Message> {
        if ask == CorpusAsk::Open {
            let file = attachments::get(Corpus::NAME, &file).ok_or(t("file-not-kept"))?;
            let open = Request::Corpus(CorpusRequest::Open { layout, with_model });
            return Ok(CorpusReply::Opened(workers.analysis.request_with(open, &[file]).await?));
        }
        if !with_model {
            return Ok(CorpusReply::Advanced(advance(workers, ticket.row, Guesses::new()).await?));
        }
        // The other methods judge one batch while the model reads the next.
        let batch = match ahead.get_value() {
            Some((own, batch)) if own == ticket => batch,
            _ => guess(workers, model(), ticket.row).await?,
        };
        let row = ticket.row + batch.len();
        let judge = async {
            for (guess, first) in batch.into_iter().zip(ticket.row..) {
                advance(workers, first, vec![guess]).await?;
            }
            Ok(())
        };
        let (next, ()) = try_join(guess(workers, model(), row), judge).await?;
        ahead.set_value(Some((Ticket { row, ..ticket }, next)));
        Ok(CorpusReply::Advanced(row))
    };
    let reading = move || store.peek(|state| state.corpus.reading.clone());
    let needed = move |ask| {
        let with_model = reading().is_some_and(|it| it.with_model) && ask == CorpusAsk::Advance;
        let encoder = with_model.then(|| workers.encoder(model()));
        [workers.analysis].into_iter().chain(encoder).collect()
    };
    drive(store.watch(|state| state.corpus.wanted()), needed, async move |ticket, ask| {
        let Some(reading) = reading() else { return };
        let name = reading.file.name.clone();
        let reply = reply(ticket, ask, reading).await;
        store.send(CorpusEvent::Reply(
            ticket,
            reply.map_err(|cause| format!("{name}: {}", worded(&cause)).into()),
        ));
    });
}

/// How many pairs are done afterwards.
async fn advance(workers: Workers, first: usize, guesses: Guesses) -> Result<usize, Message> {
    workers
        .in_steps(guesses, |guesses| Request::Corpus(CorpusRequest::Advance { first, guesses }))
        .await
}

async fn guess(workers: Workers, model: ModelId, first: usize) -> Result<Guesses, Message> {
    let request = CorpusRequest::Texts { first, count: workers.pool.appetite() };
    let texts: Vec<[String; 2]> = workers.analysis.request(Request::Corpus(request)).await?;
    let guesses = match model == catalogue::first() {
        true => workers.pool.guess(&texts).await?,
        false => workers.encoder(model).request(Request::Guess(texts.clone())).await?,
    };
    Ok(texts.into_iter().map(|texts| Query { model, texts }).zip(guesses).collect())
}
