//! What goes through a workbook comes out as it went in.

use std::io::{Cursor, Write};

use calamine::{Data, Reader, Xlsx};
use serde_json::Value;
use tests::{Shell, assert_says, fixture};

fn predict(shell: &Shell, file: &str, out: &str) {
    let outcome = shell.run(&["predict", file, "-m", "longer-hypothesis", "--out", out]);
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
}

fn first_pair(workbook: Vec<u8>) -> Vec<Data> {
    let sheet = Xlsx::new(Cursor::new(workbook)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    sheet.rows().nth(1).unwrap().to_vec()
}

#[test]
fn times_dates_and_long_numbers_stay_what_they_were() {
    let shell = Shell::isolated();
    let file = fixture("samples/kinds.xlsx");
    predict(&shell, &file, "out.xlsx");
    for cells in first_pair(std::fs::read(&file).unwrap())
        .into_iter()
        .zip(first_pair(shell.read("out.xlsx")))
    {
        match cells {
            (Data::DateTime(given), Data::DateTime(written)) => {
                assert!((given.as_f64() - written.as_f64()).abs() < 1e-9, "{given:?} {written:?}");
                assert_eq!(given.is_duration(), written.is_duration());
            }
            // As a number, Excel would show its sixteenth digit as 0.
            (Data::Float(1234567890123456.0), written) => assert_eq!(written, "1234567890123456"),
            (given, written) => assert_eq!(given, written),
        }
    }
    predict(&shell, &file, "out.csv");
    let cells = "2024-05-03,2024-05-03 14:30:05.250,09:15:00,36:05:00,2024-05-03,5511987654321,1234567890123456,";
    assert_says(&String::from_utf8(shell.read("out.csv")).unwrap(), &[cells]);
}

#[test]
fn a_text_too_long_for_a_cell_goes_on_in_the_next_and_is_read_back_whole() {
    let shell = Shell::isolated();
    let premise = format!("{}End.", "A long day. ".repeat(6000));
    shell.write("in.csv", format!("premise,hypothesis\n{premise},b\n12,b\n"));
    predict(&shell, "in.csv", "out.xlsx");
    assert_eq!(shell.json(&["inspect", "out.xlsx"])[0]["first"]["premise"], Value::from(premise));
    assert_eq!(first_pair(shell.read("out.xlsx"))[3], "b");
}

#[test]
fn a_small_ods_that_repeats_itself_past_the_limit_is_refused() {
    let shell = Shell::isolated();
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let content = r#"<table:table><table:table-row table:number-rows-repeated="90000">
        <table:table-cell table:number-columns-repeated="900" office:value-type="string">
        <text:p>a</text:p></table:table-cell></table:table-row></table:table>"#;
    archive.write_all(content.as_bytes()).unwrap();
    shell.write("bomb.ods", archive.finish().unwrap().into_inner());
    assert_says(&shell.error(&["inspect", "bomb.ods"]), &["--max-workbook"]);
}

#[cfg(unix)]
#[test]
fn a_workbook_that_cannot_be_written_whole_is_an_error_and_no_panic() {
    let shell = Shell::isolated();
    let rows = (0..3000).map(|n| format!("The ferry took {n} cars.,It took cars.\n"));
    shell.write("in.csv", format!("premise,hypothesis\n{}", String::from_iter(rows)));
    let predict =
        shell.command(&["predict", "in.csv", "-m", "different-digits", "--out", "out.xlsx"]);
    // A limit on a file's size fails a write as a full disk does.
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", r#"trap '' XFSZ; ulimit -f 40; exec "$@""#, "sh"])
        .arg(predict.get_program())
        .args(predict.get_args());
    limited
        .envs(predict.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .current_dir(shell.path(""));
    let outcome = tests::Outcome::of(&mut limited);
    assert!(outcome.status == Some(1) && !outcome.stderr.contains("panic"), "{outcome:?}");
    tests::assert_says(&outcome.stderr, &["Cannot write", "File too large"]);
    assert!(!shell.path("out.xlsx").exists());
}
