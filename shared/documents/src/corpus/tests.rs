//! The same pairs in every format and every way of saving, and what is refused.

use sequitur_types::{Label, Result};

use super::*;

const CSV: &str = "id,premise,hypothesis,label\n7,\"Zoë said \"\"no\"\", twice.\",Zoë spoke.,entailment\n8,It rains.,It is dry.,contradiction\n";

fn read(text: impl AsRef<[u8]>) -> Result<Corpus> {
    Corpus::read(text.as_ref(), &ReadOptions::default())
}

fn read_with(text: impl AsRef<[u8]>, change: impl Fn(&mut ReadOptions)) -> Result<Corpus> {
    let mut options = ReadOptions::default();
    change(&mut options);
    Corpus::read(text.as_ref(), &options)
}

fn summary(corpus: Result<Corpus>) -> Vec<String> {
    let line =
        |r: Record| format!("{}|{}|{}|{:?}|{:?}", r.id, r.premise, r.hypothesis, r.gold, r.problem);
    corpus.unwrap().records.into_iter().map(line).collect()
}

fn golds(labels: &str) -> Vec<Option<Label>> {
    let rows: String = labels.split(' ').map(|label| format!("a,b,{label}\n")).collect();
    read(format!("premise,hypothesis,label\n{rows}"))
        .unwrap()
        .records
        .into_iter()
        .map(|record| record.gold)
        .collect()
}

#[test]
fn single_sentences_need_no_label() {
    for file in ["sentence\nSim, chove.\n", "Id;Sentence\n1;Sim, chove.\n"] {
        assert_eq!(summary(read(file)), ["1||Sim, chove.|None|None"], "{file}");
    }
}

#[test]
fn a_markdown_fence_is_no_row() {
    let files = [
        "```csv\npremise,hypothesis\nIt is raining.,It is wet.\n```\n",
        "```\r\nIt is raining.\tIt is wet.\r\n````",
        "```jsonl\n{\"premise\": \"It is raining.\", \"hypothesis\": \"It is wet.\"}\n```\n",
    ];
    for file in files {
        assert_eq!(summary(read(file)), ["1|It is raining.|It is wet.|None|None"], "{file}");
    }
    assert_eq!(summary(read("premise,hypothesis\n```,```sh\n")), ["1|```|```sh|None|None"]);
}

#[test]
fn the_format_and_the_way_of_saving_do_not_matter() {
    let tabs = "id\tpremise\thypothesis\tlabel\n7\tZoë said \"no\", twice.\tZoë spoke.\tentailment\n8\tIt rains.\tIt is dry.\tcontradiction";
    let xml = r#"<?xml version="1.0"?><!DOCTYPE c SYSTEM "rte.dtd"><c><PAIR ID="7" value="TRUE"><T> Zo&#235; said
        <![CDATA["no"]]>, twice.</T><h>Zoë spoke.</h></PAIR>
        <pair id="8" value="contradiction"><t>It rains.</t><h>It is dry.</h></pair></c>"#;
    let json = r#"{"idx": 7, "sentence1": "Zoë said \"no\", twice.", "sentence2": "Zoë spoke.", "label": true}

        {"Label": "Contradiction", "Sentence2": "It is dry.", "Sentence1": "It rains.", "IDX": "8"}"#;
    let texts = [
        tabs.to_owned(),
        tabs.replace("Zoë said \"no\", twice.", "\"Zoë said \"\"no\"\", twice.\""),
        xml.to_owned(),
        json.to_owned(),
        format!("[\n{}\n]", json.replace("}\n", "},\n")),
        r#"{"id":{"0":7,"1":8},"premise":{"0":["Zoë said \"no\",", "twice."],"1":"It rains."},
            "hypothesis":{"0":"Zoë spoke.","1":"It is dry."},"label":{"0":"SUPPORTS","1":"REFUTES"}}"#
            .to_owned(),
        xml.replace("It rains.", "It<br/>rains."),
        format!("sep=;\n{}", CSV.replace(',', ";").replace("; twice", ", twice")),
        CSV.replace("id,premise,hypothesis,label", " ID , Premise ,HYPOTHESIS, Label")
            .replace("entailment", "ENTAILMENT "),
        format!("My pairs, first draft,,\n,,,\n\n{}", CSV.replace("\n8", "\n,,,\n\n8")),
        CSV.replace("ment\n", "ment,\n").replace("tion\n", "tion,\n"),
        CSV.replace("\n8", "\nid,premise,hypothesis,label\n8"),
    ];
    let expected = summary(read(CSV));
    assert_eq!(expected[0], "7|Zoë said \"no\", twice.|Zoë spoke.|Some(Entailment)|None");
    for text in texts.iter().map(String::as_str).chain([CSV]) {
        let marked = format!("\u{feff}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into(), text.replace('\n', "\r\n").into(), marked.into(), utf16] {
            assert_eq!(summary(read(bytes)), expected, "{text}");
        }
    }
}

#[test]
fn a_source_is_the_premise_whichever_column_comes_first() {
    let sources = ["document", "Article", "source", "reference", "evidence", "Texto", "fonte"];
    for (source, claim) in sources
        .iter()
        .zip(["summary", "hypothesis", "answer", "response", "statement", "resumo", "Resposta"])
    {
        let found = summary(read(format!("{claim},{source}\nIt was wet.,It rained all day.\n")));
        assert_eq!(found, ["1|It rained all day.|It was wet.|None|None"], "{source}");
    }
    for single in ["source,sentence,label\nweb,It rains.,1\n", "text,answer\nIt rains.,1\n"] {
        assert_eq!(summary(read(single)), ["1||It rains.|Some(Acceptable)|None"]);
    }
}

#[test]
fn what_is_passed_over_is_reported() {
    let notes = read(format!("Week 3\n{CSV}{CSV}")).unwrap().notes.join(" ");
    assert!(
        notes.contains("Line 1 (\"Week 3\") is above") && notes.contains("Line 5 repeats"),
        "{notes}"
    );
}

#[test]
fn quotes_between_tabs_are_literal_unless_they_are_csvs() {
    let rows =
        summary(read("premise\thypothesis\n\"Go,\" he said.\t\"Stop\nShe said \"yes\"\tb\n"));
    assert_eq!(rows, ["1|\"Go,\" he said.|\"Stop|None|None", "2|She said \"yes\"|b|None|None"]);
}

#[test]
fn tables_without_a_header_are_known_by_their_shape() {
    let cola = read("gj04\t0\t*\tHim sleep.\n").unwrap();
    assert_eq!(
        (&*cola.records[0].hypothesis, &cola.records[0].gold),
        ("Him sleep.", &Some(Label::Unacceptable))
    );
    assert_eq!(read("It rains, they say.;It is wet.;3,5\n").unwrap().records[0].score, Some(3.5));
    for row in
        [",It rains.,It is wet.,yes", "It rains.,,It is wet.,,yes,", "It rains.,It is wet.,,yes"]
    {
        assert_eq!(summary(read(row)), ["1|It rains.|It is wet.|Some(Entailment)|None"], "{row}");
    }
    assert_eq!(summary(read("It rains.,It is wet.,\n")), ["1|It rains.|It is wet.|None|None"]);
    let numbered = read_with("x,a,b,yes\n", |options| {
        [options.premise, options.hypothesis, options.label] =
            ["2", "3", "4"].map(|number| Some(number.into()));
        options.no_header = true;
    });
    assert_eq!(summary(numbered), ["1|a|b|Some(Entailment)|None"]);
}

#[test]
fn a_label_is_read_by_the_company_that_it_keeps() {
    use Label::*;
    assert_eq!(golds("NO YES -"), [Some(NotEntailment), Some(Entailment), None]);
    assert_eq!(golds("e n c"), [Some(Entailment), Some(Neutral), Some(Contradiction)]);
    assert_eq!(golds("NOT_ENOUGH_INFO Refuted"), [Some(Neutral), Some(Contradiction)]);
    assert_eq!(golds("NO UNKNOWN"), [Some(Contradiction), Some(Neutral)]);
    assert_eq!(golds("neutral entails"), [Some(NotEntailment), Some(Entailment)]);
    assert_eq!(golds("Paraphrase None"), [Some(Entailment), Some(NotEntailment)]);
    assert_eq!(golds("paraphrase not-paraphrase"), [Some(Paraphrase), Some(NotParaphrase)]);
}

#[test]
fn options_name_columns_labels_and_the_encoding() {
    let corpus = read_with(b"Frase;Segue;Nota\nCaf\xe9;b;1,0\nc;d;9\n", |options| {
        [options.premise, options.hypothesis, options.label] =
            ["frase", "segue", "nota"].map(|name| Some(name.into()));
        options.labels = vec![("1".into(), Some(Label::Neutral)), ("9".into(), None)];
        options.encoding = Some("latin1".into());
    });
    assert_eq!(summary(corpus), ["1|Café|b|Some(Neutral)|None", "2|c|d|None|None"]);
}

#[test]
fn a_broken_row_fails_alone() {
    let cases = [
        ("premise,hypothesis\na,b\nWell, no,b\na,b\n", "Line 3: the row has 3 cells"),
        (
            "premise,hypothesis\na,b\n\"Go\" he said,b\na,b\n",
            "Line 3: a cell goes on after its closing quote",
        ),
        ("t,h,label\na,b,\nWell, no,b,\na,b,\n", "Line 3: the row has 4 cells"),
        ("premise,hypothesis\na,b\na,#N/A\na,b\n", "the spreadsheet error #N/A"),
        ("premise,hypothesis\na,b\nonly\na,b\n", "hypothesis is empty"),
        (
            "{\"t\":\"a\",\"h\":\"b\"}\n{\"t\":\n{\"t\":\"a\",\"h\":\"b\"}",
            "Line 2: it is malformed JSON",
        ),
        (
            "{\"t\":\"a\",\"h\":\"b\"}\n{\"t\":[],\"h\":\"b\"}\n{\"t\":\"a\",\"h\":\"b\"}",
            "holds a list",
        ),
        (
            "{\"t\":\"a\",\"h\":\"b\"}\n{\"t\":NaN,\"h\":\"b\"}\n{\"t\":\"a\",\"h\":\"b\",\"x\":NaN}",
            "premise is empty",
        ),
        (
            "{\"t\":\"a\",\"h\":\"b\"}\n{\"t\":[\"a\",\"c\"],\"h\":[\"b\",\"d\"]}\n{\"t\":\"a\",\"h\":\"b\"}",
            "could be sentences or pairs",
        ),
        (
            "{\"t\":\"a\",\"h\":\"b\"}\n{\"t\":\"a\"}\n{\"t\":\"a\",\"h\":\"b\"}",
            "Line 2: no columns",
        ),
    ];
    for (text, expected) in cases {
        let pairs: Vec<_> = read(text).unwrap().records.iter().map(Record::pair).collect();
        assert!(pairs[0].is_ok() && pairs[2].is_ok(), "{text}");
        assert!(pairs[1].as_ref().unwrap_err().to_string().contains(expected), "{pairs:?}");
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let cases: [(&[u8], &str); 24] = [
        (b"premise,hypothesis,label\na,b,yes\na,b,2\n", "Line 3: the label 2 is a number"),
        (b"premise,hypothesis,label\na,b,maybe\n", "Line 2: \"maybe\" is no label"),
        (b"premise,hypothesis\n\ncaf\xe9,b\n", "Line 3: the text is not UTF-8"),
        (b"premise,hypothesis\n\"a,b\nc,d\n", "Line 2: a quote is not closed"),
        (b"premise,hypothesis\n\"a,b\n\"c\",d\n", "Line 2: a quote is not closed"),
        (b"premise,sentence1,hypothesis\na,b,c\n", "could each be the premise"),
        (b"left;right\na;b\n", "The columns are \"left\", \"right\""),
        (b"premise,hypothesis\n", "no pairs"),
        (b" \n", "no pairs"),
        (b"p\0r\0", "--encoding utf-16le"),
        (b"[{\"premise\": 1},\n{", "Line 2: it is malformed JSON"),
        (
            b"gist,story,label\nIt was wet.,It rained all day.,yes\n",
            "The columns are \"gist\", \"story\"",
        ),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (b"ARROW1\0\0", "an Arrow file"),
        (b"PAR1\x15\x04", "a Parquet file"),
        (b"t,h,label\na,b,y\na,b,n\n", "\"y\" is no label"),
        (b"PK\x03\x04", "no sound workbook"),
        (b"<c>\n<pair><t>a</h></pair></c>", "Line 2: malformed XML"),
        (b"<c>\n<pair>\n<t>R & D</t></pair></c>", "Line 3: malformed XML"),
        (b"<c>\n<pair><t>cut sho", "Line 2: the file ends inside <t>"),
        (b"<c><pair><t>&nbsp;</t></pair></c>", "&nbsp; is not an XML entity"),
        (b"<c>\n\n<pair><t>caf\xe9</t></pair></c>", "Line 3: the text is not UTF-8"),
        (b"<c><pair><t>a</t><t>b</t></pair></c>", "a second <t>"),
        (b"<c><t>a</t></c>", "<t> is out of place"),
    ];
    for (bytes, expected) in cases {
        let message = read(bytes).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn an_endless_record_is_refused_at_the_limit() {
    use std::io::{Read, repeat};
    for start in ["premise,hypothesis\n\"", "{\"premise\": \"", "<c><pair><t>", "<!--", "a"] {
        let error = Corpus::read(start.as_bytes().chain(repeat(b'a')), &ReadOptions::default())
            .unwrap_err();
        assert!(error.to_string().contains("--max-record"), "{start}: {error}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let json = |depth| {
        format!("{{\"t\":\"a\",\"h\":\"b\",\"x\":{}{}}}", "[".repeat(depth), "]".repeat(depth))
    };
    assert!(read(json(31)).is_ok());
    for text in [json(32), json(100_000), "<a>".repeat(33)] {
        assert!(read(text).unwrap_err().to_string().contains("--max-depth"));
    }
}

#[test]
fn xml_that_is_cut_anywhere_is_refused() {
    let xml = "<c><pair><t>a</t><h>b</h></pair><pair><t>c</t><h>d</h></pair></c>";
    assert!((0..xml.len()).all(|end| read(&xml[..end]).is_err()));
}
