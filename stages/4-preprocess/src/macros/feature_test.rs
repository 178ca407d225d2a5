//! The operands of `__has_include` and its like (C23 6.10.2).

use rcc_lex::{PpKind, PpToken, Punct, Reach};
use rcc_unit::Unit;

use crate::directives::{Availability, Obeyed, expected, nesting_change};
use crate::files::Start;
use crate::{Preprocessor, kinds};

impl Preprocessor {
    /// `( header-name )`
    pub(super) fn has_include(&mut self, test: PpToken, start: Start, unit: &mut Unit) -> Obeyed<bool> {
        self.open_file_test(test, unit)?;
        let header = self.header(unit)?;
        self.expect(Punct::RightParen, unit)?;
        Ok(self.files.finds(&header, start))
    }

    /// `( header-name embed-parameters )`
    pub(super) fn has_embed(&mut self, test: PpToken, unit: &mut Unit) -> Obeyed<Availability> {
        self.open_file_test(test, unit)?;
        let header = self.header(unit)?;
        let (mut parameters, mut depth) = (Vec::new(), 0);
        loop {
            let token = self.expanded_out_of_line(unit);
            depth += nesting_change(token);
            if depth < 0 {
                return self.availability(&header, &parameters, unit);
            }
            if token.is_end() {
                return Err(expected("`)`", token, unit));
            }
            parameters.push(token);
        }
    }

    fn open_file_test(&mut self, test: PpToken, unit: &mut Unit) -> Obeyed {
        if self.reach != Reach::Line {
            let message = format!("`{}` can only be used in the condition of `#if` or `#elif`", test.text(&unit.names));
            return Err(kinds::BAD_OPERAND.at(test.span, message).into());
        }
        self.expect(Punct::LeftParen, unit)
    }

    /// `( name )` or `( prefix :: name )`
    pub(super) fn tested_name(&mut self, unit: &mut Unit) -> Obeyed<String> {
        self.expect(Punct::LeftParen, unit)?;
        let name = self.tested_identifier(unit)?;
        let next = self.expanded_out_of_line(unit);
        match next.kind {
            PpKind::Punct(Punct::RightParen) => return Ok(name),
            PpKind::Punct(Punct::ColonColon) => {}
            // Before C23, `::` is two tokens.
            PpKind::Punct(Punct::Colon) => self.expect(Punct::Colon, unit)?,
            _ => return Err(expected("`)`", next, unit)),
        }
        let prefixed = format!("{name}::{}", self.tested_identifier(unit)?);
        self.expect(Punct::RightParen, unit)?;
        Ok(prefixed)
    }

    fn tested_identifier(&mut self, unit: &mut Unit) -> Obeyed<String> {
        let token = self.expanded_out_of_line(unit);
        token.identifier().map(|name| unit.names[name].to_owned()).ok_or_else(|| expected("a name", token, unit))
    }
}
