//! `#line` (C17 6.10.4), and the linemarkers that `-E` writes.

use rcc_encode::{Encoding, encode};
use rcc_lex::{PpKind, PpToken};
use rcc_source::{LineMark, Provenance};
use rcc_unit::Unit;

use super::{Obeyed, expected, report_extra};
use crate::printer::Change;
use crate::{Form, Preprocessor, kinds};

const LARGEST_LINE: u32 = i32::MAX as u32;

impl Preprocessor {
    /// `# line digits` or `# line digits "file"`
    pub(super) fn line(&mut self, unit: &mut Unit) -> Obeyed {
        let number = self.expanded_out_of_line(unit);
        let line = line_number(number, unit)?;
        if !(1..=LARGEST_LINE).contains(&line) {
            unit.report(
                kinds::EXTENSION.at(number.span, format!("a line number must lie between 1 and {LARGEST_LINE}")),
            );
        }
        let name = file_name(self.expanded_out_of_line(unit), unit)?;
        report_extra(&self.collect(Self::expanded_out_of_line, unit), kinds::EXTRA_TOKENS, unit);
        self.mark(line, name, None, Change::Rename, unit);
        Ok(())
    }

    /// `# digits "file" flags`. Flag 1 enters a file, 2 returns to one, and 3 and 4 say that it is the system's.
    pub(super) fn linemarker(&mut self, number: PpToken, unit: &mut Unit) -> Obeyed {
        if self.form == Form::Source {
            unit.report(kinds::EXTENSION.at(number.span, "a linemarker is a GNU extension; standard C has `#line`"));
        }
        let line = line_number(number, unit)?;
        let name = file_name(self.expanded_out_of_line(unit), unit)?;
        let (mut change, mut provenance) = (Change::Rename, name.is_some().then_some(Provenance::User));
        for flag in self.collect(Self::unexpanded_out_of_line, unit) {
            match flag.text(&unit.names) {
                "1" => change = Change::Enter,
                "2" => change = Change::Return,
                "3" | "4" => provenance = Some(Provenance::System),
                _ => return Err(expected("a linemarker's flag, from 1 to 4", flag, unit)),
            }
        }
        self.mark(line, name, provenance, change, unit);
        Ok(())
    }

    /// Makes the next line the one numbered `line`. What is not given stays as it is.
    pub(super) fn mark(
        &mut self,
        line: u32,
        name: Option<String>,
        provenance: Option<Provenance>,
        change: Change,
        unit: &mut Unit,
    ) {
        let (here, from) = (self.lexer.pos(), self.next_line());
        let id = self.files.current().id;
        let file = &unit.sources[id];
        let name = name.as_deref().unwrap_or(file.presumed(here).0).into();
        let provenance = provenance.unwrap_or(file.provenance_at(here));
        unit.sources.add_line_mark(id, LineMark { from, line, name, provenance });
        self.record.change(change, from, unit);
    }
}

/// Always decimal, even with a leading zero.
fn line_number(token: PpToken, unit: &Unit) -> Obeyed<u32> {
    let digits = (token.kind == PpKind::Number).then(|| token.text(&unit.names).replace('\'', ""));
    digits.and_then(|digits| digits.parse().ok()).ok_or_else(|| expected("a line number", token, unit))
}

fn file_name(token: PpToken, unit: &mut Unit) -> Obeyed<Option<String>> {
    if token.is_end() {
        return Ok(None);
    }
    if token.kind != PpKind::String || !token.text(&unit.names).starts_with('"') {
        return Err(expected("the name of a file in double quotes", token, unit));
    }
    Ok(Some(string_value(token, unit)))
}

/// The text that a string literal stands for.
pub(super) fn string_value(token: PpToken, unit: &mut Unit) -> String {
    let mut bytes = Vec::new();
    encode(token, Encoding::Plain, &mut bytes, unit).into_iter().for_each(|fault| unit.report(fault));
    String::from_utf8_lossy(&bytes).into_owned()
}
