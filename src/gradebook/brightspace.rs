//! Brightspace's names, whose dates follow the teacher's locale.

use regex::regex;

use super::dates::readings;

/// The date as text that sorts by time, if it is in English or in ISO order.
pub fn sortable(date: &str) -> Option<String> {
    let whole = regex!(
        r"^(.*[a-z].*[0-9]{4}|[0-9]{4}-[0-9-]{5}),?\s+([0-9]{1,2})[:_.]?([0-9]{2})\s*([ap]\.?m\.?|)$"
    );
    let (month, date) = (regex!(r"([a-z]{3})[a-z]*\.?"), date.to_lowercase());
    let (_, [day, hour, minute, half]) = whole.captures(&date)?.extract();
    let hour = match (hour.parse::<u8>().ok()?, half.chars().next()) {
        (hour, Some('p')) => hour % 12 + 12,
        (hour, Some(_)) => hour % 12,
        (hour, None) => hour,
    };
    let day = readings(&month.replace(day, "$1")).first()?.date();
    Some(format!("{day} {hour:02}:{minute}"))
}

#[cfg(test)]
mod tests {
    use super::sortable;

    #[test]
    fn dates_sort_by_time() {
        for (date, sorted) in [
            ("Oct 9, 2025 1205 AM", "2025-10-09 00:05"),
            ("Oct 9, 2025 12_05 PM", "2025-10-09 12:05"),
            ("9 February, 2026 905\u{202f}PM", "2026-02-09 21:05"),
            ("Sept. 30 2025, 9.05 p.m.", "2025-09-30 21:05"),
            ("2025-10-09 2105", "2025-10-09 21:05"),
        ] {
            assert_eq!(sortable(date).as_deref(), Some(sorted));
        }
        assert_eq!(sortable("9 okt. 2025 2105"), None);
        assert_eq!(sortable("09-10-2025 2105"), None);
    }
}
