//! The limits on one use of a macro, which can double in size with each definition.

use rcc_diagnostics::Diagnostic;
use rcc_diagnostics::limits::{STEPS_IN_ONE_MACRO_USE, TOKENS_FROM_ONE_MACRO_USE};
use rcc_source::Span;

use super::forecast::forecast;
use crate::directives::Obeyed;
use crate::{Preprocessor, kinds};

/// A use that ends sooner than this is not worth a forecast.
const STEPS_BEFORE_FORECAST: usize = 10_000;

/// What a use of a macro costs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The tokens that it grows to.
    pub tokens: usize,
    /// Tokens and bytes moved, which also bounds a use that takes for ever to come to nothing.
    pub steps: usize,
}

impl Cost {
    pub fn plus(self, other: Cost) -> Cost {
        Cost { tokens: self.tokens.saturating_add(other.tokens), steps: self.steps.saturating_add(other.steps) }
    }

    /// Refuses the use at `site` if this is past a limit.
    #[inline]
    pub fn check(self, site: Span) -> Obeyed {
        let is_allowed = self.tokens <= TOKENS_FROM_ONE_MACRO_USE && self.steps <= STEPS_IN_ONE_MACRO_USE;
        if is_allowed { Ok(()) } else { Err(self.refusal(site).into()) }
    }

    #[cold]
    fn refusal(self, site: Span) -> Diagnostic {
        if self.tokens > TOKENS_FROM_ONE_MACRO_USE {
            let limit = TOKENS_FROM_ONE_MACRO_USE / 1_000_000;
            return kinds::LIMIT
                .at(site, format!("this macro expands to more than the limit of {limit} million tokens"));
        }
        let limit = STEPS_IN_ONE_MACRO_USE / 1_000_000;
        kinds::LIMIT
            .at(site, format!("expanding this macro takes more than the limit of {limit} million steps"))
            .help("a step reads or copies one token, or one byte of an operand of `#` or `##`")
    }
}

impl Preprocessor {
    /// Adds to the steps that the current use has taken.
    #[inline]
    pub(super) fn charge(&mut self, steps: usize) -> Obeyed {
        self.rescan.cost.steps += steps;
        self.rescan.cost.check(self.rescan.site)
    }

    /// Notes that the current use has grown to `tokens`, the latest of which wait to be rescanned.
    ///
    /// Tokens go to the parser as they are made, so reaching a limit would take long and fill the memory. A long use
    /// is therefore forecast, each time that its steps have doubled, and is refused as soon as its end is certain.
    #[inline]
    pub(super) fn grow_to(&mut self, tokens: usize) -> Obeyed {
        let rescan = &mut self.rescan;
        rescan.cost.tokens = tokens;
        if rescan.cost.steps > 2 * rescan.forecast_at + STEPS_BEFORE_FORECAST {
            rescan.forecast_at = rescan.cost.steps;
            let rest = forecast(rescan, &self.state.macros, self.words);
            rest.plus(Cost { tokens: 0, ..rescan.cost }).check(rescan.site)?;
        }
        rescan.cost.check(rescan.site)
    }
}
