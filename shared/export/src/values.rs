//! Numbers and times, as Excel keeps them.

use rust_xlsxwriter::ExcelDateTime;
use serde_json::Number;

/// Excel keeps no more, and an id may have more.
const MOST_DIGITS: usize = 15;
/// From here on Excel shows a whole number with an exponent, unless it is told not to.
const LONG_NUMBER: f64 = 1e11;

/// The number and any format that it needs, unless Excel would change its digits.
pub fn exact(number: &Number) -> Option<(f64, Option<String>)> {
    let value = number.as_f64()?;
    let digits = number.to_string().trim_matches(['-', '0']).len();
    let format = (!number.is_f64() && value.abs() >= LONG_NUMBER).then(|| "0".to_owned());
    (number.is_f64() || digits <= MOST_DIGITS).then_some((value, format))
}

/// Excel's number for a text such as `2024-05-03 14:30:00`, and the format that shows it so.
pub fn time(text: &str) -> Option<(f64, Option<String>)> {
    let (date, clock) =
        text.split_once(' ').unwrap_or(if text.contains(':') { ("", text) } else { (text, "") });
    let mut days = 0.0;
    let mut format = Vec::new();
    if !date.is_empty() {
        days += ExcelDateTime::parse_from_str(date).ok()?.to_excel();
        format.push("yyyy-mm-dd".to_owned());
    }
    if !clock.is_empty() {
        let add = |sum: f64, part: &str| Some(60.0 * sum + part.parse::<f64>().ok()?);
        let part_of_day = clock.split(':').try_fold(0.0, add)? / 86_400.0;
        days += part_of_day;
        let hours = if part_of_day < 1.0 { "hh" } else { "[h]" };
        format.push(format!("{hours}:mm:ss{}", if clock.contains('.') { ".000" } else { "" }));
    }
    Some((days, Some(format.join(" "))))
}
