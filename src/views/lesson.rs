//! What each stage is for, in a student's words.

use rcc_view::Stage;

pub struct Lesson {
    /// What the user presses to go there.
    pub key: char,
    /// So short that all ten fit a line of 80 columns.
    pub abbreviation: &'static str,
    pub word: &'static str,
    /// A sentence or two, which fit two such lines.
    pub text: &'static str,
}

pub fn lesson(stage: Stage) -> Lesson {
    let (abbreviation, word, text) = match stage {
        Stage::Charset => (
            "decode",
            "decode",
            "A file is only bytes. Phase 1 decodes them into characters, and turns every kind of line end into one \
             newline.",
        ),
        Stage::Splice => (
            "splice",
            "splice",
            "Phase 2 deletes each backslash that ends a line, with its newline. That is how one macro can take \
             several lines.",
        ),
        Stage::Lex => (
            "lex",
            "lex",
            "Phase 3 cuts the text into tokens, always taking the longest that it can. Each comment becomes a space.",
        ),
        Stage::Preprocess => (
            "expand",
            "preprocess",
            "Phase 4 obeys the lines that start with #: it pastes in headers, skips what #if rules out, and replaces \
             each macro by its body.",
        ),
        Stage::Encode => (
            "encode",
            "encode",
            "Phase 5 turns the characters and escapes in each literal into the bytes that the running program will \
             hold.",
        ),
        Stage::Concat => (
            "join",
            "join",
            "Phase 6 joins string literals that stand side by side into one, which ends in a single zero.",
        ),
        Stage::Compile => (
            "parse",
            "parse",
            "Phase 7 matches the tokens against the grammar, looks up each name, and builds a tree in which every \
             expression has a type.",
        ),
        Stage::Instantiate => (
            "inst",
            "instantiate",
            "Phase 8 makes real functions and classes from C++'s templates. C has none, so a C program passes \
             straight through.",
        ),
        Stage::Backend => (
            "backend",
            "back end",
            "The back end flattens the tree into simple steps, chooses machine instructions and registers for them, \
             and encodes those as an object file.",
        ),
        Stage::Link => (
            "link",
            "link",
            "Phase 9 finds a definition for every name in the objects and libraries, gives everything an address, and \
             fills in the blanks in the code.",
        ),
    };
    let key = stage.phase().map_or('b', |phase| char::from(b'0' + phase));
    Lesson { key, abbreviation, word, text }
}
