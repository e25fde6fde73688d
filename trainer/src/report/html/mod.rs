//! What the reports share. Each is one HTML file, which has no script and asks for no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use store::terminal::output::Table;

pub fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) " · Sequitur" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

pub fn table(table: &Table) -> Markup {
    html! {
        .scroll { table {
            caption { (table.title) }
            tr { @for name in &table.header { th scope="col" { (name) } } }
            @for row in &table.rows { tr { @for cell in row { td { (cell) } } } }
        } }
    }
}
