//! What Sequitur stores, and WordNet's own files.

use sequitur::lexicon::pack_wordnet;
use sequitur::storage::sha256;
use sequitur::uses::label::Labeller;
use sequitur::{Idf, Method, Model, Pair, Parameters, Vectors, WordNet, Workbench};

use crate::{Target, read};

/// The input is a manifest if it starts as JSON does, and otherwise weights, with a manifest that
/// vouches for them. It is tried in a bundle of each version.
pub const BUNDLE: Target = Target {
    name: "bundle",
    seeds: || {
        BUNDLES.iter().flat_map(|b| [MANIFEST, WEIGHTS].map(|file| file_of(b, file))).collect()
    },
    check: |bytes| BUNDLES.map(|bundle| opens_in(bundle, bytes)).contains(&true),
};

/// The input is tried as parameters, as a word table, as word vectors, and as WordNet's data beside its sense index.
pub const TABLES: Target = Target {
    name: "tables",
    seeds: || {
        let wordnet =
            "00000010 05 n 01 dog 0 001 @ 00000010 n 0000 | a pet\n=dog%1:05:00:: 00000010 1 42\n";
        let stored = ["bayes-run-1/parameters.json", "bacbi-run-1/parameters.json", "idf-1.txt"];
        stored
            .iter()
            .map(|file| read(&format!("tests/fixtures/formats/{file}")))
            .chain([wordnet.into(), read("tests/fixtures/vectors-pt.txt")])
            .collect()
    },
    check: |bytes| {
        let halves =
            ["data.noun", "index.sense"].into_iter().zip(bytes.split(|&byte| byte == b'='));
        let files: Vec<_> =
            halves.map(|(name, contents)| (name.to_owned(), contents.to_vec())).collect();
        let wordnet =
            pack_wordnet(&files).inspect(|packed| assert!(WordNet::from_bytes(packed).is_ok()));
        let parameters = Parameters::from_bytes(bytes).inspect(|parameters| {
            let idf = Idf::from_bytes(b"sequitur-idf 1").expect("an empty table is sound");
            let methods: Vec<_> = Method::all().iter().collect();
            Workbench::new(idf).with_parameters(parameters.clone()).judge(&pair(), &methods);
        });
        let vectors = Vectors::from_text("", bytes).or_else(|_| Vectors::from_word2vec("", bytes));
        Idf::from_bytes(bytes).is_ok() || vectors.is_ok() || wordnet.is_ok() || parameters.is_ok()
    },
};

/// The input is tried as a labeller's contents, under a header that vouches for them.
pub const LABELLER: Target = Target {
    name: "labeller",
    seeds: || {
        let file = read("tests/fixtures/formats/labeller-1/labeller.bin");
        file.splitn(2, |&byte| byte == b'\n').skip(1).map(Vec::from).collect()
    },
    check: |bytes| {
        let header = format!("sequitur-labeller 1 {}\n", sha256(bytes));
        let opened = Labeller::from_bytes(&[header.as_bytes(), bytes].concat());
        opened.inspect(|it| assert!(Labeller::from_bytes(&it.to_bytes()).is_ok())).is_ok()
    },
};

const BUNDLES: [&str; 2] = ["bundle-1", "bundle-2"];
const MANIFEST: &str = "manifest.json";
const WEIGHTS: &str = "weights-1.safetensors";

fn file_of(bundle: &str, name: &str) -> Vec<u8> {
    read(&format!("tests/fixtures/formats/{bundle}/{name}"))
}

fn opens_in(bundle: &str, bytes: &[u8]) -> bool {
    let mut manifest = bytes.to_vec();
    let mut weights = file_of(bundle, WEIGHTS);
    if !bytes.starts_with(b"{") {
        let marks = |file: &[u8]| {
            [sha256(file), format!(": {},", file.len()), format!(": {}", crc32fast::hash(file))]
        };
        let sound = String::from_utf8_lossy(&file_of(bundle, MANIFEST)).into_owned();
        let changes = marks(&weights).into_iter().zip(marks(bytes));
        manifest = changes.fold(sound, |text, (old, new)| text.replace(&old, &new)).into();
        weights = bytes.to_vec();
    }
    let model = Model::from_bundle(|file| match file {
        MANIFEST => Ok(manifest.clone()),
        "tokenizer.json" => Ok(file_of(bundle, file)),
        _ => Ok(weights.clone()),
    });
    model.and_then(|model| model.classify(&pair())).is_ok()
}

fn pair() -> Pair {
    Pair::new("The ferry took 40 cars. ".repeat(9), "It took cars.").expect("both texts are sound")
}
