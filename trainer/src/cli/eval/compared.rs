//! What is scored: each method and, where several models are given for one, that method with each.

use anyhow::{Result, ensure};
use sequitur::Method;

use crate::cli::arguments::methods::Selection;

#[derive(Clone)]
pub struct ComparedMethod {
    pub method: &'static Method,
    /// The one that the user named for it.
    pub model: Option<String>,
    /// What tables call it: its method, but its model where that has rivals.
    pub name: String,
    pub has_rivals: bool,
}

/// The entrants of each selection, whose methods become theirs. There is one selection, or one for each rival model.
pub fn enter(selections: &mut [Selection]) -> Result<Vec<Vec<ComparedMethod>>> {
    let task = selections[0].spec.task;
    ensure!(
        selections.iter().all(|other| other.spec.task == task),
        "The models are for different tasks. Compare those of one."
    );
    let differs = |method: &Method| {
        let first = selections[0].models.name_for(method);
        selections.iter().any(|other| other.models.name_for(method) != first)
    };
    let methods = selections[0].methods.clone();
    let contested = Vec::from_iter(methods.iter().filter(|it| differs(it)).map(|it| it.name()));
    let of = |(index, selection): (usize, &mut Selection)| {
        selection.methods = methods.clone();
        selection.methods.retain(|method| index == 0 || contested.contains(&method.name()));
        let one = |&method: &&'static Method| {
            let model = selection.models.name_for(method).map(str::to_owned);
            let has_rivals = contested.contains(&method.name());
            let name = match model.as_ref().filter(|_| has_rivals) {
                Some(model) if contested.len() == 1 => model.clone(),
                Some(model) => format!("{} with {model}", method.name()),
                None => method.name().to_owned(),
            };
            ComparedMethod { method, model, name, has_rivals }
        };
        selection.methods.iter().map(one).collect()
    };
    Ok(selections.iter_mut().enumerate().map(of).collect())
}
