use std::sync::Arc;

use rcc_preprocess::{Output, Preprocessor, State};
use rcc_source::{Names, SourceMap, pack, unpack};
use rcc_unit::Unit;

use crate::Setup;

#[test]
fn preprocessing_goes_on_the_same_after_a_round_trip() {
    let setup =
        Setup::new().with("once.h", "#pragma once\nonce").with("guarded.h", "#ifndef G\n#define G\nguarded\n#endif");
    let includes = "#include \"once.h\"\n#include \"guarded.h\"\n";
    let first = format!(
        "{includes}#define F(a, ...) #a \\\n a ## 1 __VA_ARGS__\n#pragma push_macro(\"F\")\n#undef F\n__COUNTER__"
    );
    let second = format!("{includes}#pragma pop_macro(\"F\")\nF(x, __COUNTER__, __INT_MAX__)\n#define F\n");

    let (mut preprocessor, mut unit) = setup.start(&first);
    preprocessor.print(Output::Plain, &mut Vec::new(), &mut unit).unwrap();
    let bytes = pack(&(preprocessor.state(), &unit.names, &unit.sources)).unwrap();
    let (state, names, sources): (State, Names, SourceMap) = unpack(&bytes.into()).unwrap();
    let restored = Unit { names, sources, ..Unit::new(unit.id, unit.dialect, setup.policy.clone()) };

    let go_on = |state, mut unit: Unit| {
        let mut text = Vec::new();
        let mut preprocessor = Preprocessor::resume(
            state,
            setup.input(&second),
            &setup.options,
            Arc::default(),
            &setup.request,
            &mut unit,
        );
        preprocessor.print(Output::Plain, &mut text, &mut unit).unwrap();
        (String::from_utf8(text).unwrap(), unit.diagnostics.shown().to_vec(), unit.sources.files().len())
    };
    let after = go_on(state, restored);
    assert_eq!((after.0.as_str(), after.1.len()), ("\"x\" x1 1, 0x7fffffff\n", 1));
    assert_eq!(after, go_on(preprocessor.state().clone(), unit));
}
