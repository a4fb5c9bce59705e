//! Brightspace's names, whose dates follow the teacher's locale.

use std::sync::LazyLock;

use regex::Regex;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let day = r"(?:(?<month>[a-z]+)\.? (?<day>[0-9]{1,2}),? (?<year>[0-9]{4})|(?<day2>[0-9]{1,2}) (?<month2>[a-z]+)\.?,? (?<year2>[0-9]{4})|(?<year3>[0-9]{4})-(?<month3>[0-9]{2})-(?<day3>[0-9]{2}))";
    let time = r"(?<hour>[0-9]{1,2})[:_.]?(?<minute>[0-9]{2})\s*(?:(?<half>[ap])\.?m\.?)?";
    Regex::new(&format!(r"^{day},?\s+{time}$")).expect("a valid pattern")
});

/// The date as text that sorts by time, if it is in English or in ISO order.
pub fn sortable(date: &str) -> Option<String> {
    let date = date.to_lowercase();
    let found = DATE.captures(&date)?;
    let part = |name: &str| {
        let group = ["", "2", "3"]
            .iter()
            .find_map(|form| found.name(&format!("{name}{form}")));
        group.map(|it| it.as_str())
    };
    let number = |name| part(name)?.parse::<usize>().ok();
    let named = |month: &str| Some(MONTHS.iter().position(|it| month.starts_with(it))? + 1);
    let month = number("month").or_else(|| named(part("month")?))?;
    let hour = match part("half") {
        Some("p") => number("hour")? % 12 + 12,
        Some(_) => number("hour")? % 12,
        None => number("hour")?,
    };
    Some(format!(
        "{}-{month:02}-{:02} {hour:02}:{:02}",
        number("year")?,
        number("day")?,
        number("minute")?
    ))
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
            ("2025-10-09 2105", "2025-10-09 21:05"),
        ] {
            assert_eq!(sortable(date).as_deref(), Some(sorted));
        }
        assert_eq!(sortable("9 okt. 2025 2105"), None);
    }
}
