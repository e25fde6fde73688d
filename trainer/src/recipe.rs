//! The settings of fine-tuning. Each is a flag, and a key of the same name in a recipe file.

use clap::builder::{
    BoolishValueParser, PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser,
};
use clap::{ArgAction, Parser, ValueEnum};
use sequitur::Task;
use sequitur::encoder::InputForm;
use sequitur::models::ModelId;
use serde::{Deserialize, Serialize};
use store::run::RecordedRecipe;

/// How much of a pair a model reads, unless its recipe says otherwise.
pub const USUAL_TOKENS: usize = ModelId::Roberta.info().window;

const TRAINED: [Task; 6] = [
    Task::Entailment,
    Task::Similarity,
    Task::Paraphrase,
    Task::Acceptability,
    Task::Labels,
    Task::Check,
];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Parser)]
#[command(next_help_heading = "Recipe", about = None, long_about = None)]
#[serde(default)]
pub struct Recipe {
    /// What to start from: a run, a Hugging Face folder, a hub name, shipped:deberta, shipped:large or shipped:multilingual
    #[arg(long, default_value = "shipped:roberta")]
    pub model: String,

    /// Draw the pairs from these sources by their weights, as in a.csv=3,b.csv=1,generated:unrelated=1
    #[arg(long, value_name = "WEIGHTS")]
    pub mix: Option<String>,

    /// How many pairs to draw from the mix [default: as many as its files have]
    #[arg(long, value_name = "PAIRS", requires = "mix", value_parser = count(1, 10_000_000))]
    pub draw: Option<usize>,

    /// A model whose probabilities are learnt too, also on pairs with no label: a run, a bundle, a Hugging Face folder, a hub name, or shipped:large
    #[arg(long, value_name = "MODEL")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub teacher: Option<String>,

    /// How much the teacher counts beside a label that it agrees with [default: 0.5]
    #[arg(long, value_name = "SHARE", requires = "teacher", value_parser = weight)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub teacher_weight: Option<f64>,

    /// Ask the teacher only about these files, and learn the others from their labels alone
    #[arg(long, value_name = "FILE,FILE", requires = "teacher")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taught: Option<String>,

    /// Whether a three-way model keeps its own view of neutral and contradiction, where the data has none
    #[arg(long, value_name = "yes|no", default_value = "yes", action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    // A stored recipe that does not say so held nothing.
    #[serde(default)]
    pub hold: bool,

    /// What the gold is; check tunes the checker on judged sentences [default: the files' labels, or their scores if they have none]
    #[arg(long, ignore_case = true, value_parser = task_parser(&TRAINED))]
    pub task: Option<Task>,

    /// What the model reads: both texts, the hypothesis as a yes/no question, or it alone
    #[arg(long, default_value = "pair", value_parser = input_parser())]
    pub input: InputForm,

    /// The most tokens of a pair that it reads
    #[arg(long, value_name = "TOKENS", default_value_t = USUAL_TOKENS, value_parser = count(8, 512))]
    pub max_tokens: usize,

    /// An output for each label, or a single one for two labels
    #[arg(long, default_value = "softmax")]
    pub output: Output,

    /// What is trained: low-rank adapters, or every weight
    #[arg(long, default_value = "adapters")]
    pub tuning: Tuning,

    /// How the CPU multiplies by the weights that adapters leave fixed; f32 is exact, and slower
    #[arg(long, default_value = "int8")]
    #[serde(default = "Precision::unstated")]
    pub precision: Precision,

    /// The rank of the adapters
    #[arg(long, default_value_t = 8, value_parser = count(1, 256))]
    pub rank: usize,

    /// Give adapters to only this many layers, from the last down [default: all]
    #[arg(long, value_name = "COUNT", value_parser = count(1, 1000))]
    pub layers: Option<usize>,

    /// Passes over the training pairs [default: 2, or up to 10 where that makes 300 steps]
    #[arg(long, value_parser = count(1, 10_000))]
    pub epochs: Option<usize>,

    /// Stop after this many steps
    #[arg(long, value_name = "STEPS", value_parser = count(1, u32::MAX))]
    pub max_steps: Option<usize>,

    /// Stop when this many epochs in a row do worse on the held-out pairs than the best
    #[arg(long, value_name = "EPOCHS", value_parser = count(1, 10_000))]
    pub patience: Option<usize>,

    /// Pairs in a step
    #[arg(long, default_value_t = 10, value_parser = count(1, u32::MAX))]
    pub batch: usize,

    /// Pairs on the device at a time. Fewer take less memory, and add up to the same step
    #[arg(long, value_name = "PAIRS", value_parser = count(1, u32::MAX))]
    pub micro_batch: Option<usize>,

    /// The peak learning rate, which with --tuning full is 2e-5 unless given
    #[arg(long, default_value = "3e-4", default_value_if("tuning", "full", "2e-5"), value_parser = small)]
    pub rate: f64,

    /// The share of the steps over which the rate rises to its peak
    #[arg(long, value_name = "SHARE", default_value_t = 0.06, value_parser = share)]
    pub warm_up: f64,

    /// How the rate then falls
    #[arg(long, default_value = "linear")]
    pub schedule: Schedule,

    /// AdamW's decay of weights, biases and normalisations aside
    #[arg(long, value_name = "DECAY", default_value_t = 0.01, value_parser = share)]
    pub weight_decay: f64,

    /// AdamW's factor on the running mean of the gradient
    #[arg(long, default_value_t = 0.9, value_parser = share)]
    pub beta1: f64,

    /// AdamW's factor on that of its square
    #[arg(long, default_value_t = 0.999, value_parser = share)]
    pub beta2: f64,

    /// What AdamW adds to its denominator
    #[arg(long, default_value = "1e-8", value_parser = small)]
    pub epsilon: f64,

    /// The longest that the whole gradient may be; 0 for no limit
    #[arg(long, value_name = "LENGTH", default_value_t = 1.0, value_parser = length)]
    pub clip: f64,

    /// The share of activations dropped, which with --tuning full is 0.1 unless given
    #[arg(long, value_name = "SHARE", default_value = "0", default_value_if("tuning", "full", "0.1"), value_parser = share)]
    pub dropout: f64,

    /// How much each label's pairs count: balanced, or as in entailment=2,neutral=0.5
    #[arg(long, value_name = "WEIGHTS")]
    pub class_weights: Option<String>,

    /// The share of the pairs that chooses the best epoch; with 0 the last is kept
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, value_parser = share)]
    pub held_out: f64,

    /// Keep the pairs that share a value in this column on one side of every split
    #[arg(long, value_name = "COLUMN")]
    pub group: Option<String>,

    /// Whether to fit a temperature and a threshold on the held-out pairs
    #[arg(long, value_name = "yes|no", default_value = "yes", action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub calibrate: bool,

    /// Decides the split, the order of the pairs, the first values of new weights, and dropout
    #[arg(long, default_value_t = 0)]
    pub seed: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Output {
    Softmax,
    Sigmoid,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Tuning {
    Adapters,
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Precision {
    Int8,
    F32,
}

impl Precision {
    /// That of a stored recipe which names none.
    fn unstated() -> Self {
        Self::F32
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Schedule {
    Linear,
    Cosine,
    Constant,
}

/// One run of those that the settings ask for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// Its place in the grid, such as `rate=1e-4 epochs=2`.
    pub setting: String,
    pub recipe: Recipe,
    pub fold: Option<Fold>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    pub index: usize,
    pub count: usize,
}

impl Default for Recipe {
    fn default() -> Self {
        Self::parse_from(["recipe"])
    }
}

impl Recipe {
    pub fn recorded(&self) -> RecordedRecipe {
        serde_json::from_value(serde_json::json!(self)).expect("it has every field")
    }

    /// A field that the run lacks has its default.
    pub fn of_run(recorded: &RecordedRecipe) -> serde_json::Result<Self> {
        serde_json::from_value(serde_json::json!(recorded))
    }

    /// Whether it does so on the CPU. A GPU has its own arithmetic.
    pub fn freezes_in_int8(&self) -> bool {
        self.tuning == Tuning::Adapters && self.precision == Precision::Int8
    }

    /// As a file that `--recipe` reads.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recipe is a flat table")
    }
}

pub fn task_parser(tasks: &'static [Task]) -> impl TypedValueParser<Value = Task> {
    let value = |&task: &Task| {
        PossibleValue::new(task.name()).aliases((task == Task::Similarity).then_some("regression"))
    };
    PossibleValuesParser::new(tasks.iter().map(value)).map(move |name| {
        *tasks.iter().find(|task| value(task).matches(&name, true)).expect("it is possible")
    })
}

fn input_parser() -> impl TypedValueParser<Value = InputForm> {
    PossibleValuesParser::new(["pair", "question", "sentence"]).map(|name| match name.as_str() {
        "question" => InputForm::Question,
        "sentence" => InputForm::Sentence,
        _ => InputForm::Pair,
    })
}

pub fn count(least: u32, most: u32) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(u64::from(least)..=u64::from(most))
}

fn small(text: &str) -> Result<f64, &'static str> {
    let value = text.parse().ok().filter(|&value| 0.0 < value && value <= 1.0);
    value.ok_or("give a number above 0 and at most 1, such as 3e-4")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let value = text.parse().ok().filter(|value| (0.0..1.0).contains(value));
    value.ok_or("give a number from 0 up to but not 1, such as 0.1")
}

fn weight(text: &str) -> Result<f64, &'static str> {
    let value = text.parse().ok().filter(|value| (0.0..=1.0).contains(value));
    value.ok_or("give a number from 0 to 1, such as 0.5")
}

fn length(text: &str) -> Result<f64, &'static str> {
    let value = text.parse().ok().filter(|value| (0.0..f64::INFINITY).contains(value));
    value.ok_or("give a number that is not negative")
}
