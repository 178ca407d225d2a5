//! A file of the user's that stands in the way of a standard header.

use rcc_source::Provenance;
use rcc_unit::Unit;

use crate::kinds;

/// C17 7.1.2, without the `.h`.
const STANDARD_HEADERS: &str = "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal \
    stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype";

/// Some projects replace such a header on purpose, so this is worth saying only beside errors that it may explain.
pub fn hidden_headers(unit: &mut Unit) {
    let sources = &unit.sources;
    let hiding = sources.files().rows().iter().filter(|it| it.provenance == Provenance::User).find_map(|file| {
        let written = sources.text(file.included_at?);
        let stem = written.strip_prefix('<')?.strip_suffix(".h>")?;
        let hides = STANDARD_HEADERS.split(' ').any(|it| it == stem) && !file.text.logical().contains("include_next");
        hides.then_some((file, written))
    });
    if let Some((file, written)) = hiding {
        let message = format!("your file `{}` hides the standard header `{written}`", file.name);
        let help = "the folders that `-I` names are searched before the system's: give your file another name";
        let warning = kinds::HIDDEN_HEADER.at(file.included_at.unwrap_or_default(), message).help(help);
        unit.report(warning);
    }
}
