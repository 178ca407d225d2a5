//! The front end's state is plain data: written out after a header and read back, it carries on as if it had never
//! stopped. A precompiled header depends on that.

use std::sync::Arc;

use rcc_concat::Tokens;
use rcc_preprocess::{Input, Options, Preprocessor};
use rcc_source::{Names, SourceMap, UnitId};
use rcc_unit::Unit;
use rcc_view::Request;

const HEADER: &str = r#"
#define SQUARE(x) ((x) * (x))
#pragma pack(push, 2)
typedef struct node { char tag; struct node *next; union { int n; float f; }; unsigned bits : 3; } node;
enum colour { RED = 2, GREEN };
extern int table[];
int apply(int (*)(const node *), ...);
static const double half = 0.5;
static inline int area(int side) { again: if (side < 0) { side = -side; goto again; } return SQUARE(side); }
enum { FIRST = __COUNTER__ };
"#;

const MAIN: &str = r#"
struct still_packed { char c; long l; };
_Static_assert(sizeof(struct still_packed) == 10 && sizeof(node) == 16, "layouts and pragmas");
_Static_assert(SQUARE(GREEN) == 9 && __COUNTER__ == FIRST + 1, "macros and enumerators");
_Static_assert(_Generic((struct node *)0, node *: 1), "a type that is built again is the same type");
int table[] = {half * 4, 2};
int apply(int (*visit)(const struct node *), ...) { node n = {.f = 1}; return visit(&n) + area(n.n); }
long area(int);
"#;

type Saved = (Names, SourceMap, rcc_preprocess::State, rcc_parse::State);

fn new_unit() -> Unit {
    Unit::new(UnitId::at(0), Default::default(), Default::default())
}

fn input(name: &str, text: &str) -> Input {
    Input::Bytes { name: name.into(), bytes: text.into() }
}

/// Reads [`MAIN`], and gives its tree as bytes and its errors as text.
fn carry_on(unit: &mut Unit, macros: rcc_preprocess::State, checker: rcc_parse::State) -> (Vec<u8>, Vec<String>) {
    let request = Request::default();
    let preprocessor =
        Preprocessor::resume(macros, input("main.c", MAIN), &Options::default(), Arc::default(), &request, unit);
    let tree = rcc_parse::parse_from(checker, unit, &mut Tokens::new(preprocessor, &request), &request).tree;
    let mut errors = Vec::new();
    for error in unit.diagnostics.shown() {
        let notes = error.notes.iter().filter_map(|note| match note {
            rcc_diagnostics::Note::At(span, _) => Some(span),
            rcc_diagnostics::Note::Help(_) => None,
        });
        let places = [&error.span].into_iter().chain(notes).filter_map(|span| unit.sources.location(span.start));
        errors.extend(places.map(|place| format!("{} at {place}", error.kind.name)));
    }
    (postcard::to_stdvec(&tree).unwrap(), errors)
}

#[test]
fn state_survives_being_written_and_read() {
    let (mut unit, request) = (new_unit(), Request::default());
    let preprocessor =
        Preprocessor::new(input("header.h", HEADER), &Options::default(), Arc::default(), &request, &mut unit);
    let mut tokens = Tokens::new(preprocessor, &request);
    let checker = rcc_parse::parse_prefix(&mut unit, &mut tokens);
    let macros = tokens.preprocessor().state().clone();
    let written = postcard::to_stdvec(&(&unit.names, &unit.sources, &macros, &checker)).unwrap();

    let (names, sources, read_macros, read_checker): Saved = postcard::from_bytes(&written).unwrap();
    let (tree, errors) = carry_on(&mut Unit { names, sources, ..new_unit() }, read_macros, read_checker);

    assert_eq!(errors, ["conflicting-declarations at main.c:8:6", "conflicting-declarations at header.h:9:19"]);
    assert!((tree, errors) == carry_on(&mut unit, macros, checker), "the restored state led to another tree");
}
