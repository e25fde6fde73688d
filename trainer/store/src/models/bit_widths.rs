//! How many bits each part of a shipped encoder takes in a bundle that a browser downloads.
//!
//! They were chosen by how far they move the verdicts on training and dev pairs. Each set suits one
//! checkpoint, and would harm another.

use sequitur::encoder::BitWidths;

/// Its last layer does little.
pub const ROBERTA: BitWidths<'static> = BitWidths {
    layers: &[
        [4, 4, 5, 5, 5, 5],
        [4, 4, 5, 5, 5, 5],
        [5, 5, 5, 5, 5, 5],
        [5, 5, 5, 5, 5, 4],
        [5, 5, 5, 4, 3, 2],
        [2, 2, 2, 2, 2, 2],
    ],
    words: &[(1, 6), (4, 5), (16, 4), (54, 3), (100, 2)],
    outliers: &[58, 196, 278, 410, 432, 530, 580, 581, 701],
};

pub const DEBERTA: BitWidths<'static> = BitWidths {
    layers: &[[5; 6]; 12],
    words: &[(2, 6), (6, 5), (15, 4), (35, 3), (100, 2)],
    outliers: &[142, 208, 241, 504, 596, 613, 682, 683, 712, 753],
};

/// For its pieces in the Latin script.
pub const MULTILINGUAL: BitWidths<'static> = BitWidths {
    layers: &[[5; 6]; 12],
    words: &[(2, 6), (6, 5), (15, 4), (30, 3), (100, 2)],
    outliers: &[55, 226, 546, 667],
};
