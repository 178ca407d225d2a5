//! The macros whose values are worked out at each use (C17 6.10.8.1), and `_Pragma`.

use rcc_lex::{PpKind, PpToken};
use rcc_source::{List, Names, Span};
use rcc_unit::Unit;
use serde::{Deserialize, Serialize};

use super::table::MacroKind;
use super::{Macro, Macros, quote};
use crate::directives::Obeyed;
use crate::files::Start;
use crate::views::Step;
use crate::{Preprocessor, Purpose, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Builtin {
    File,
    FileName,
    BaseFile,
    Line,
    IncludeLevel,
    Counter,
    Date,
    Time,
    Timestamp,
    Pragma,
    HasInclude,
    HasIncludeNext,
    HasEmbed,
    HasBuiltinFunction,
    HasAttribute,
    HasCAttribute,
}

const BUILTINS: [(&str, Builtin); 17] = [
    ("__FILE__", Builtin::File),
    ("__FILE_NAME__", Builtin::FileName),
    ("__BASE_FILE__", Builtin::BaseFile),
    ("__LINE__", Builtin::Line),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
    ("__COUNTER__", Builtin::Counter),
    ("__DATE__", Builtin::Date),
    ("__TIME__", Builtin::Time),
    ("__TIMESTAMP__", Builtin::Timestamp),
    ("_Pragma", Builtin::Pragma),
    ("__has_include", Builtin::HasInclude),
    ("__has_include_next", Builtin::HasIncludeNext),
    ("__has_embed", Builtin::HasEmbed),
    ("__has_builtin", Builtin::HasBuiltinFunction),
    ("__has_attribute", Builtin::HasAttribute),
    ("__has_cpp_attribute", Builtin::HasAttribute),
    ("__has_c_attribute", Builtin::HasCAttribute),
];

impl Macros {
    pub fn define_builtins(&mut self, names: &mut Names) {
        for (name, builtin) in BUILTINS {
            let (name, kind) = (names.intern(name), MacroKind::Builtin(builtin));
            self.define(Macro { name, defined_at: Span::NONE, kind, parameters: List::EMPTY, body: List::EMPTY });
        }
    }
}

impl Preprocessor {
    /// The token that takes the place of `name`, if any does.
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        name: PpToken,
        depth: usize,
        unit: &mut Unit,
    ) -> Obeyed<Option<PpToken>> {
        let string = |text: &str| (PpKind::String, quote(text));
        let number = |value: u64| (PpKind::Number, value.to_string());
        let (kind, spelling) = match builtin {
            Builtin::Pragma => return self.pragma_operator(name, unit),
            Builtin::File => string(&self.files.public_name(presumed(name, unit).0)),
            Builtin::FileName => string(presumed(name, unit).0.rsplit('/').next().unwrap_or_default()),
            Builtin::BaseFile if self.purpose == Purpose::Precompiling => {
                let error =
                    kinds::BAD_OPERAND.at(name.span, "`__BASE_FILE__` is not supported in a precompiled header");
                return Err(error.help("each file that uses the header would need another value").into());
            }
            Builtin::BaseFile => {
                string(&self.files.public_name(self.files.main_file().map_or("", |main| &unit.sources[main].name)))
            }
            Builtin::Line => number(presumed(name, unit).1.into()),
            Builtin::IncludeLevel => number(self.files.include_level() as u64),
            Builtin::Counter => {
                self.state.counter += 1;
                number(self.state.counter - 1)
            }
            Builtin::Date => string(&self.clock.format("%b %e %Y", name.span)?),
            Builtin::Time => string(&self.clock.format("%H:%M:%S", name.span)?),
            Builtin::Timestamp => string(&super::clock::timestamp(self.files.current().source.modified)),
            Builtin::HasInclude => number(self.has_include(name, Start::Usual, unit)?.into()),
            Builtin::HasIncludeNext => number(self.has_include(name, self.files.current().next, unit)?.into()),
            Builtin::HasEmbed => number(self.has_embed(name, unit)? as u64),
            Builtin::HasBuiltinFunction => {
                number(rcc_dialect::has_builtin(&self.tested_name(unit)?, unit.dialect).into())
            }
            Builtin::HasAttribute => {
                number(rcc_dialect::has_attribute(&self.tested_name(unit)?, unit.dialect.language()).into())
            }
            Builtin::HasCAttribute => {
                number(rcc_dialect::has_c_attribute(&self.tested_name(unit)?, unit.dialect.language()).into())
            }
        };
        let value = PpToken::new(kind, unit.names.intern(&spelling), name.span).spaced(name.flags);
        self.trace(depth, name.span, Step::Builtin { name, value }, unit);
        Ok(Some(value))
    }
}

/// The file and the line in which `token` is used, as `#line` has set them.
fn presumed(token: PpToken, unit: &Unit) -> (&str, u32) {
    let pos = unit.sources.used_at(token.span.start);
    unit.sources.file_at(pos).map_or(("", 0), |file| unit.sources[file].presumed(pos))
}
