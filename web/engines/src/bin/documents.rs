//! The worker that reads PDF and the files of office programs, and writes workbooks.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::workers::documents::start(
        |bytes| Ok(serde_json::json!(sequitur_import::import(bytes)?)),
        |rows, layout| {
            let workbook = sequitur_export::Xlsx::of_rows(rows, Some(layout));
            workbook.map_err(|cause| cause.to_string().into())
        },
    );
}
