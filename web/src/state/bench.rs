//! The pair in the boxes, the open task and the open lesson.

use sequitur::models::ModelId;
use serde::{Deserialize, Serialize};

use super::draft::{Aside, Draft};
use super::link::{Flaw, Link};
use super::tab::Tab;
use super::{Event, Part, State};

/// What one entry of the tab's history shows.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub tab: Tab,
    pub texts: [String; 2],
    /// The pair that the present one is compared with.
    pub pinned: Option<[String; 2]>,
    /// Whether the visitor pinned that. If not, any other pair than the present one ends the comparison.
    pub is_pinned_by_hand: bool,
    /// The name of the open lesson, and the index of its step.
    pub place: Option<(String, usize)>,
    pub is_presenting: bool,
    /// The encoder that a link named for these texts.
    pub model: Option<ModelId>,
}

/// What outlasts a step back in the history.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bench {
    aside: Aside<()>,
    /// For each step of a lesson at which the visitor had a pair of their own, that pair.
    step_pairs: Vec<((String, usize), [String; 2])>,
    /// The step that has been shown, once its lesson has arrived.
    shown: Option<ShownStep>,
    /// Whether the open step came with a pair, which its quiz must not replace.
    #[serde(skip)]
    has_own_pair: bool,
    /// The title of the example of Label that the open step is about.
    #[serde(skip)]
    pub example: Option<String>,
    /// The encoders beside the first that this tab has loaded.
    pub loaded: Vec<ModelId>,
    pub open_folds: Vec<String>,
    #[serde(skip)]
    pub link_flaw: Option<Flaw>,
}

#[derive(Clone, Serialize, Deserialize)]
struct ShownStep {
    place: (String, usize),
    is_guessing: bool,
    guess: Option<String>,
}

pub enum BenchEvent {
    /// The text of one box.
    Type(usize, String),
    /// A pair that is not the visitor's own work: an example, or one from a list.
    Show([String; 2]),
    BringBack,
    /// An edit of the pair, to compare with the pair before it.
    TryInstead([String; 2]),
    TogglePin,
    BackToPinned,
    OpenTask(Tab),
    /// The open step is about the example of Label with this title.
    StepLabels(String),
    /// A lesson's step, or out of the lesson.
    GoTo(Option<(String, usize)>),
    /// The open step is in view, with the pair of its quiz.
    StepShown(Option<[String; 2]>),
    /// Ends the guessing, with or without a guess.
    Reveal(Option<String>),
    TogglePresenting,
    FollowLink(Result<Link, Flaw>),
    /// After Back, Forward or a reload.
    Return(Screen),
    Loaded(ModelId),
    /// A fold, and whether it is now open.
    Fold(&'static str, bool),
}

impl State {
    /// Whether a lesson keeps the verdicts back until the class has guessed.
    pub fn is_guessing(&self) -> bool {
        self.shown_step().is_some_and(|step| step.is_guessing)
    }

    pub fn guess(&self) -> Option<&str> {
        self.shown_step()?.guess.as_deref()
    }

    pub fn can_bring_back_pair(&self) -> bool {
        self.bench.aside.can_bring_back(&self.screen.texts.clone().into())
    }

    fn shown_step(&self) -> Option<&ShownStep> {
        self.bench.shown.as_ref().filter(|step| Some(&step.place) == self.screen.place.as_ref())
    }

    pub(super) fn has_example(&self) -> bool {
        self.bench.aside.is_example(&self.screen.texts.clone().into())
    }

    /// Changes the pair. What belonged to the old one goes with it.
    fn change_pair(&mut self, change: impl FnOnce(&mut Aside<()>, &mut Draft<()>)) {
        let screen = &mut self.screen;
        let mut draft = screen.texts.clone().into();
        change(&mut self.bench.aside, &mut draft);
        if draft.texts != screen.texts {
            screen.pinned.take_if(|pinned| !screen.is_pinned_by_hand && *pinned != draft.texts);
            screen.model = None;
            screen.texts = draft.texts;
        }
    }

    fn show_example(&mut self, texts: [String; 2]) {
        self.change_pair(|aside, draft| aside.show_example(draft, texts));
    }

    fn show_own(&mut self, texts: [String; 2]) {
        self.change_pair(|aside, draft| {
            aside.keep(draft);
            draft.texts = texts;
        });
    }

    fn go_to(&mut self, place: Option<(String, usize)>) {
        if let Some(left) = self.screen.place.take().filter(|left| Some(left) != place.as_ref()) {
            self.bench.step_pairs.retain(|(step, _)| *step != left);
            self.bench
                .step_pairs
                .extend((!self.has_example()).then(|| (left, self.screen.texts.clone())));
            self.bench.shown = None;
        }
        if place.is_some() {
            self.screen.tab = Tab::Entailment;
        }
        self.bench.has_own_pair = false;
        self.bench.example = None;
        self.screen.place = place;
    }

    fn show_step(&mut self, quiz: Option<[String; 2]>) {
        let Some(place) = self.screen.place.clone().filter(|_| self.shown_step().is_none()) else {
            return;
        };
        let own = self
            .bench
            .step_pairs
            .iter()
            .find(|(step, _)| *step == place)
            .map(|(_, texts)| texts.clone());
        let is_guessing = quiz.is_some();
        match (own, quiz) {
            _ if self.bench.has_own_pair => {}
            (Some(own), _) => self.show_own(own),
            (None, Some(quiz)) => self.show_example(quiz),
            (None, None) => {}
        }
        self.bench.shown = Some(ShownStep { place, is_guessing, guess: None });
    }

    fn follow(&mut self, Link { tab, texts, pinned, place, model }: Link) {
        self.screen.tab = tab.unwrap_or_default();
        self.go_to(place);
        self.bench.has_own_pair = texts.is_some();
        match (texts, tab) {
            (Some(texts), _) => self.show_own(texts),
            (None, Some(tab)) => self.show_example(self.examples(tab)[0].texts()),
            (None, None) => {}
        }
        self.screen = Screen { pinned, is_pinned_by_hand: false, model, ..self.screen.clone() };
    }
}

impl Event for BenchEvent {
    type Part = Bench;

    fn change(self, state: &mut State) {
        match self {
            Self::Type(side, text) => state.change_pair(|_, draft| draft.texts[side] = text),
            Self::Show(texts) => state.show_example(texts),
            Self::BringBack => state.change_pair(Aside::bring_back),
            Self::TryInstead(texts) => {
                let before = state.screen.clone();
                state.show_example(texts);
                state.screen.is_pinned_by_hand &= before.pinned.is_some();
                state.screen.pinned = before.pinned.or(Some(before.texts));
            }
            Self::TogglePin => {
                let screen = &mut state.screen;
                screen.pinned = screen.pinned.is_none().then(|| screen.texts.clone());
                screen.is_pinned_by_hand = true;
            }
            Self::BackToPinned => {
                state.screen.pinned.clone().into_iter().for_each(|it| state.show_own(it))
            }
            Self::OpenTask(tab) => {
                // The visitor's own texts stay. An example gives way to one of the new task's.
                if state
                    .examples(state.screen.tab)
                    .iter()
                    .any(|it| it.texts() == state.screen.texts)
                {
                    state.show_example(state.examples(tab)[0].texts());
                }
                state.go_to(None);
                state.screen.tab = tab;
            }
            Self::StepLabels(title) => {
                state.screen.tab = Tab::Label;
                state.bench.example = Some(title);
            }
            Self::GoTo(place) => state.go_to(place),
            Self::StepShown(quiz) => state.show_step(quiz),
            Self::Reveal(guess) => {
                if let Some(step) = state.bench.shown.as_mut().filter(|step| step.is_guessing) {
                    step.is_guessing = false;
                    step.guess = guess;
                }
            }
            Self::TogglePresenting => state.screen.is_presenting ^= true,
            Self::FollowLink(link) => {
                state.bench.link_flaw = link.as_ref().err().copied();
                link.into_iter().for_each(|link| state.follow(link));
            }
            Self::Return(screen) => {
                state.go_to(screen.place.clone());
                state.show_own(screen.texts.clone());
                state.bench.has_own_pair = true;
                state.bench.link_flaw = None;
                state.screen = screen;
            }
            Self::Fold(id, is_open) => {
                state.bench.open_folds.retain(|other| other != id);
                state.bench.open_folds.extend(is_open.then(|| id.to_owned()));
            }
            Self::Loaded(model) => {
                state.bench.loaded.retain(|other| *other != model);
                state.bench.loaded.push(model);
            }
        }
    }
}

impl Part for Bench {
    const NAME: &str = "bench";

    fn of(state: &State) -> &Self {
        &state.bench
    }

    fn restore(self, state: &mut State) {
        state.bench = self;
    }
}
