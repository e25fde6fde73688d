//! The figures of the paper's Tables 2 and 3.

/// A system's name in the paper, and its two figures.
pub type Published = (&'static str, [f64; 2]);

/// Pearson and Spearman. The first is of static vectors, and the second of contextual ones.
pub const LI_RELATIONS: [Published; 2] = [("Farouk 2020", [0.87, 0.89]), ("BERT", [0.76, 0.81])];
pub const LI_OTHERS: [Published; 3] =
    [("GPT-3.5", [0.80, 0.80]), ("GPT-4", [0.89, 0.93]), ("LLaMA 3", [0.87, 0.88])];
pub const SICK_OTHERS: [Published; 3] =
    [("GPT-3.5", [0.42, 0.50]), ("GPT-4", [0.67, 0.66]), ("LLaMA 3", [0.57, 0.70])];

/// Accuracy and precision.
pub const MSRP_RELATIONS: Published = ("Farouk 2020", [0.71, 0.76]);
pub const MSRP_ENCODER: Published = ("BERT base", [0.84, 0.89]);
pub const MSRP_OTHERS: [Published; 5] = [
    ("BERT large", [0.84, 0.88]),
    ("GPT-3.5", [0.80, 0.95]),
    ("GPT-4", [0.81, 0.83]),
    ("GPT-4o", [0.94, 1.0]),
    ("LLaMA 3", [0.73, 1.0]),
];
