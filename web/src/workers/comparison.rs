//! The workers of the page's other tasks. They are one script, which goes by its worker's name.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::StreamExt;
use futures::future::try_join;
use sequitur::methods::Network;
use sequitur::vectors::WordTable;
use sequitur::{Analyser, Message, Method, Pair, SentenceModel, Taxonomy, Vectors, Workbench};

use super::answering::{answer, bare_workbench, of};
use super::fetch::{exported, revalidated};
use super::{listen, run, scope};
use crate::protocol::{GRAMMAR, OWN_MODEL, PORTUGUESE, PlainPost, Status, WorkerKind};

/// Starts the worker for `relations`, for `svm`, or for `cnn` and `bilstm`.
pub fn start() {
    run(async {
        let bare = bare_workbench().await?;
        let mut only = None;
        let (kind, workbench) = match scope().name().as_str() {
            OWN_MODEL => {
                let model = own_network().await?;
                only = Some(model.method());
                (WorkerKind::Grammar, bare.with_sentence_model(model))
            }
            GRAMMAR => (WorkerKind::Grammar, with_networks(bare).await?),
            PORTUGUESE => {
                let taxonomy = Taxonomy::from_bytes(&revalidated("taxonomy.bin").await?)?;
                (WorkerKind::Portuguese, bare.with_taxonomy(taxonomy))
            }
            _ => {
                let (analyser, vectors) =
                    try_join(revalidated("analyser.bin"), revalidated("vectors.bin")).await?;
                let workbench = bare.with_analyser(Analyser::from_bytes(&analyser)?);
                (WorkerKind::Similarity, workbench.with_vectors(Vectors::from_bytes(&vectors)?))
            }
        };
        let methods = only.map_or_else(|| of(kind, Method::further()), |only| vec![only]);
        let mut messages = listen(Status::Ready);
        let look =
            |pair: &Pair| (None, methods[0].language().and_then(|known| known.other_in(pair)));
        while let Some((PlainPost::Question(question), _)) = messages.next().await {
            answer(question, &methods, &workbench, look)?;
        }
        Ok(())
    });
}

async fn own_network() -> Result<SentenceModel, Message> {
    let mut messages = listen::<PlainPost>(Status::WantsFiles);
    let (_, files) = messages.next().await.ok_or("No files came.")?;
    let network = exported(&files, Network::FILE).await?;
    Ok(SentenceModel::from_bytes(&network, &exported(&files, "vectors.bin").await?)?)
}

async fn with_networks(mut workbench: Workbench) -> Result<Workbench, Message> {
    let mut tables = BTreeMap::new();
    for method in of(WorkerKind::Grammar, Method::further()) {
        let network = Network::from_bytes(&revalidated(&format!("{}.bin", method.name())).await?)?;
        let file = network.vectors_file();
        let vectors = match tables.remove(&file) {
            Some(shared) => shared,
            None => Arc::new(WordTable::unpack(&revalidated(&file).await?)?),
        };
        workbench = workbench.with_sentence_model(SentenceModel::new(&network, vectors.clone())?);
        tables.insert(file, vectors);
    }
    Ok(workbench)
}
