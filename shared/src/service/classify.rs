//! Verdicts on pairs.

use std::collections::BTreeMap;

use sequitur_types::{Error, Evidence, Pair, Resource, Side, Verdict, message};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{BadRequest, ErrorFields, Host, Observer, Service, find_method, map};
use crate::methods::{Answers, Method, Query};
use crate::models::{Catalogue, ModelId, Reading};
use crate::workbench::Workbench;

/// Pairs that one thread analyses together. Where a model is asked, each pair is work enough for one.
const GROUP: usize = 4;

/// Each method's verdict on one pair, or why it has none.
pub type Outcomes = Vec<sequitur_types::Result<Verdict>>;

/// Verdicts on one pair, or on several.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ClassifyRequest {
    /// With none, the hypothesis is a text to judge alone.
    pub premise: Option<String>,
    /// What may follow from the premise.
    pub hypothesis: Option<String>,
    /// Several pairs, in place of `premise` and `hypothesis`.
    pub pairs: Option<Vec<GivenPair>>,
    /// The methods' names. By default it is `best`.
    pub methods: Vec<String>,
    /// Whether to find the words that each encoder's verdict rests on.
    pub explain: bool,
}

/// One of several pairs.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GivenPair {
    /// What its lines are to be called. By default it is its number, from 1.
    pub id: Option<Value>,
    /// With none, the hypothesis is a text to judge alone.
    pub premise: Option<String>,
    /// What may follow from the premise.
    pub hypothesis: Option<String>,
}

/// A method's verdict on a pair, or why it has none.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct VerdictLine {
    /// The pair's.
    pub id: String,
    /// The method's name.
    pub method: &'static str,
    /// Its verdict.
    #[serde(flatten)]
    pub verdict: Option<Verdict>,
    /// In its place, for a faulty pair.
    #[serde(flatten)]
    pub error: Option<ErrorFields>,
}

/// How far a request has come whose encoders run somewhere else.
#[derive(Serialize, Deserialize)]
pub enum ClassifyStep<Done = Vec<VerdictLine>> {
    /// Answer these, and ask again with all the answers so far.
    Needs(Vec<Query>),
    /// The response.
    Done(Done),
}

impl VerdictLine {
    /// That of one `outcome`.
    pub fn new(id: &str, method: &Method, outcome: &sequitur_types::Result<Verdict>) -> Self {
        let error = outcome.as_ref().err().map(|error| error.message().into());
        Self { id: id.to_owned(), method: method.name(), verdict: outcome.clone().ok(), error }
    }
}

impl ClassifyRequest {
    /// Takes it one step on, with those of the `offered` methods that it names. It finds no words to `explain` by.
    pub fn step(
        &self,
        offered: &[&Method],
        workbench: &Workbench,
        catalogue: &Catalogue,
        answers: &Answers,
    ) -> Result<ClassifyStep, BadRequest> {
        let methods = self.methods(offered)?;
        let mut queries = Vec::new();
        let mut judge = |pair| {
            workbench
                .judge_with(&pair, &methods, catalogue, answers.clone())
                .map_err(|more| queries.extend(more))
                .unwrap_or_default()
        };
        let outcomes = |pair: sequitur_types::Result<_>| {
            pair.map_or_else(|error| vec![Err(error); methods.len()], &mut judge)
        };
        let judged = self.pairs()?.into_iter().map(outcomes).collect();
        Ok(if queries.is_empty() {
            ClassifyStep::Done(self.lines(&methods, judged)?)
        } else {
            ClassifyStep::Needs(queries)
        })
    }

    fn methods<'a>(&self, offered: &[&'a Method]) -> Result<Vec<&'a Method>, BadRequest> {
        let is_first = |&(at, name): &(usize, &String)| !self.methods[..at].contains(name);
        let names = self.methods.iter().enumerate().filter(is_first).map(|(_, name)| Some(&**name));
        names
            .chain(self.methods.is_empty().then_some(None))
            .map(|name| find_method(offered, name))
            .collect()
    }

    fn pairs(&self) -> Result<Vec<sequitur_types::Result<Pair>>, BadRequest> {
        let pair =
            |premise: &Option<String>, hypothesis: &Option<String>| match (premise, hypothesis) {
                (_, None) => Err(Error::EmptyText(Side::Hypothesis)),
                (None, Some(text)) => Pair::single(text, Pair::MAX_CHARS),
                (Some(premise), Some(hypothesis)) => Pair::new(premise, hypothesis),
            };
        match (&self.premise, &self.hypothesis, &self.pairs) {
            (None, None, Some(all)) => {
                Ok(all.iter().map(|it| pair(&it.premise, &it.hypothesis)).collect())
            }
            (premise, hypothesis @ Some(_), None) => Ok(vec![pair(premise, hypothesis)]),
            _ => Err(BadRequest(message!(
                "no-pair-given",
                "Give a premise and a hypothesis, or else pairs."
            ))),
        }
    }

    /// A pair that comes alone fails the request if it is faulty. Among several, it costs the others nothing.
    fn lines(
        &self,
        methods: &[&Method],
        judged: Vec<Outcomes>,
    ) -> Result<Vec<VerdictLine>, BadRequest> {
        let mut errors = judged.iter().flatten().filter_map(|outcome| outcome.as_ref().err());
        if let Some(error) = errors.next().filter(|_| self.pairs.is_none()) {
            return Err(BadRequest(error.message()));
        }
        let mut lines = Vec::new();
        for (at, outcomes) in judged.iter().enumerate() {
            let id = match self.pairs.as_ref().and_then(|all| all[at].id.clone()) {
                Some(Value::String(id)) => id,
                id => id.unwrap_or((at + 1).into()).to_string(),
            };
            lines.extend(
                methods.iter().zip(outcomes).map(|(method, it)| VerdictLine::new(&id, method, it)),
            );
        }
        Ok(lines)
    }
}

impl<H: Host> Service<H> {
    pub(super) fn classify(
        &self,
        request: &ClassifyRequest,
        observer: &dyn Observer,
    ) -> Result<Vec<VerdictLine>, H::Error> {
        let methods = request.methods(&self.methods)?;
        let explained = if request.explain { methods.len() } else { 0 };
        Ok(request
            .lines(&methods, self.judge(&request.pairs()?, &methods, explained, observer)?)?)
    }

    /// The outcomes on each pair, where a faulty pair is every method's error. So many of the first
    /// methods as are to be `explained` also say which words their encoder went by.
    pub fn judge(
        &self,
        pairs: &[sequitur_types::Result<Pair>],
        methods: &[&Method],
        explained: usize,
        observer: &dyn Observer,
    ) -> Result<Vec<Outcomes>, H::Error> {
        let sound = Vec::from_iter(pairs.iter().flatten());
        self.open_for(sound.iter().copied(), methods, observer)?;
        let is_slow =
            |it: &&Method| it.profile().uses_encoder() || it.needs(Resource::LanguageModel);
        let groups =
            Vec::from_iter(sound.chunks(if methods.iter().any(is_slow) { 1 } else { GROUP }));
        let judged = map(&groups, observer, |group| {
            let mut judged = self.workbench.judge_together(group, methods);
            for (pair, outcomes) in group.iter().zip(&mut judged) {
                self.explain(pair, &mut outcomes[..explained]);
                observer.advance();
            }
            judged
        })?;
        Ok(with_faults(pairs, methods, judged.into_iter().flatten()))
    }

    /// The same, where `read` runs an encoder on a batch of pairs somewhere else, such as on a GPU.
    pub fn judge_by(
        &self,
        pairs: &[sequitur_types::Result<Pair>],
        methods: &[&Method],
        mut read: impl FnMut(ModelId, &[Pair]) -> Result<Outcomes, H::Error>,
    ) -> Result<Vec<Outcomes>, H::Error> {
        let encoders = &self.workbench.0.encoders;
        let mut asked = Vec::from_iter(pairs.iter().flatten().map(|pair| (pair, Answers::new())));
        loop {
            let step = |(pair, answers): &(&Pair, Answers)| {
                self.workbench.judge_with(pair, methods, &encoders.catalogue, answers.clone())
            };
            let steps = map(&asked, &(), step)?;
            let mut batches = BTreeMap::<_, Vec<_>>::new();
            for (at, queries) in
                steps.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref().err()?)))
            {
                queries
                    .iter()
                    .for_each(|query| batches.entry(query.model).or_default().push((at, query)));
            }
            if batches.is_empty() {
                return Ok(with_faults(pairs, methods, steps.into_iter().flatten()));
            }
            for (model, batch) in batches {
                let texts = batch.iter().map(|(_, query)| query.pair().map_err(BadRequest::of));
                let verdicts = read(model, &texts.collect::<Result<Vec<_>, _>>()?)?;
                for ((at, query), verdict) in batch.into_iter().zip(verdicts) {
                    asked[at]
                        .1
                        .push((query.clone(), verdict.map(|it| it.given_by(encoders.name(model)))));
                }
            }
        }
    }

    /// Opens the encoders that `methods` use for these `pairs`.
    pub fn open_for<'a>(
        &self,
        pairs: impl IntoIterator<Item = &'a Pair>,
        methods: &[&Method],
        observer: &dyn Observer,
    ) -> Result<(), H::Error> {
        for pair in pairs {
            let asks = |it: &&&Method| it.profile().uses_encoder() && it.can_read(pair);
            let chosen = |it: &&Method| self.workbench.choose(it.name(), Reading::Pair(pair));
            for model in methods.iter().filter(asks).flat_map(chosen) {
                self.encoder(model, observer)?;
            }
        }
        Ok(())
    }

    /// `best` often has the verdict of an encoder beside it, and that is then explained once for both.
    fn explain(&self, pair: &Pair, outcomes: &mut [sequitur_types::Result<Verdict>]) {
        let mut known = Vec::<(Verdict, sequitur_types::Result<Vec<Evidence>>)>::new();
        for outcome in outcomes {
            let Ok(verdict) = outcome else { continue };
            let is_same =
                |other: &Verdict| other.model == verdict.model && other.scores == verdict.scores;
            let effect = match known.iter().find(|(other, _)| is_same(other)) {
                Some((_, effect)) => effect.clone(),
                None => self.workbench.explain(pair, verdict),
            };
            known.push((verdict.clone(), effect.clone()));
            match effect {
                Ok(effect) => verdict.evidence.extend(effect),
                Err(error) => *outcome = Err(error),
            }
        }
    }
}

/// The outcomes on the sound ones among `pairs`, with the error of each faulty one in its place.
fn with_faults(
    pairs: &[sequitur_types::Result<Pair>],
    methods: &[&Method],
    mut judged: impl Iterator<Item = Outcomes>,
) -> Vec<Outcomes> {
    let outcomes = |pair: &sequitur_types::Result<Pair>| match pair {
        Ok(_) => judged.next().expect("each pair was judged"),
        Err(error) => vec![Err(error.clone()); methods.len()],
    };
    pairs.iter().map(outcomes).collect()
}
