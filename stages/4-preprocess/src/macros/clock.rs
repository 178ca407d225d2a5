//! The time of translation, for `__DATE__` and `__TIME__`.

use std::time::SystemTime;

use jiff::civil::DateTime;
use jiff::{SignedDuration, Zoned};
use rcc_source::Span;

use crate::directives::Obeyed;
use crate::kinds;

/// Read when it is first needed, and the same from then on.
#[derive(Debug, Default)]
pub struct Clock(Option<DateTime>);

impl Clock {
    /// Takes a pattern for `strftime`.
    pub fn format(&mut self, pattern: &str, span: Span) -> Obeyed<String> {
        let time = match self.0.take() {
            Some(time) => time,
            None => now().ok_or_else(|| {
                kinds::BAD_OPERAND
                    .at(span, "SOURCE_DATE_EPOCH must be a number of seconds since 1970, up to the year 9999")
            })?,
        };
        Ok(self.0.insert(time).strftime(pattern).to_string())
    }
}

/// A reproducible build fixes the time with SOURCE_DATE_EPOCH, which is in UTC.
fn now() -> Option<DateTime> {
    let Some(epoch) = std::env::var_os("SOURCE_DATE_EPOCH") else { return Some(Zoned::now().datetime()) };
    let seconds = epoch.to_str()?.parse().ok().filter(|&seconds: &i64| seconds >= 0)?;
    DateTime::constant(1970, 1, 1, 0, 0, 0, 0).checked_add(SignedDuration::from_secs(seconds)).ok()
}

/// `__TIMESTAMP__`, for a file that was last changed at `modified`.
pub fn timestamp(modified: Option<SystemTime>) -> String {
    match modified.and_then(|time| Zoned::try_from(time).ok()) {
        Some(time) => time.strftime("%a %b %e %H:%M:%S %Y").to_string(),
        None => "??? ??? ?? ??:??:?? ????".to_owned(),
    }
}
