use rcc_dialect::Standard;
use rcc_preprocess::{Environment, PicLevel};

use crate::{Setup, complains, expand};

#[test]
fn the_options_show_in_macros() {
    let source = "__STDC_VERSION__ __STRICT_ANSI__ linux __PIC__ __PIE__ ??=";
    assert_eq!(expand(source), "201710L __STRICT_ANSI__ 1 2 2 ??=");
    let mut setup = Setup::strict(Standard::C99);
    setup.options.pic = PicLevel::Library;
    assert_eq!(setup.expand(source), "199901L 1 linux 2 __PIE__ #");
}

#[test]
fn lines_are_physical_until_a_directive_says_otherwise() {
    assert_eq!(
        expand("#define HERE \\\n__LINE__\nHERE\n#line 010 \"b.c\"\nHERE __FILE__\n#line 5\n__FILE__ HERE"),
        r#"3 10 "b.c" "b.c" 5"#
    );
    complains("#line 0x10", "a line number");
}

#[test]
fn the_date_and_time_have_the_standards_form() {
    let shape =
        expand("__DATE__ __TIME__").replace(char::is_alphabetic, "a").replace(|c: char| c.is_ascii_digit(), "0");
    assert_eq!(shape.replace("  ", " 0"), r#""aaa 00 0000" "00:00:00""#);
}

#[test]
fn the_own_headers_need_no_library_and_give_the_limits_of_the_abi() {
    let names = "float iso646 limits stdalign stdarg stdatomic stdbool stdckdint stddef stdint stdnoreturn";
    let includes: String = names.split(' ').map(|name| format!("#include <{name}.h>\n")).collect();
    let limits = "INT_MIN == -2147483648 && UINT16_MAX == 65535 \
                  && SIZE_MAX == UINT64_C(18446744073709551615) && DBL_MIN_EXP == -1021";
    for standard in [Standard::C89, Standard::C17, Standard::C23] {
        let mut setup = Setup::strict(standard);
        setup.options.environment = Environment::Freestanding;
        let text = setup.expand(&format!("{includes}{includes}#if {limits}\nright\n#endif"));
        assert!(text.ends_with("right") && text.matches("typedef long unsigned int size_t;").count() == 1);
    }
}

#[test]
fn the_library_can_ask_for_single_definitions() {
    let source = "#define __need_size_t\n#include <stddef.h>\nNULL\n#define __need_NULL\n#include <stddef.h>\nNULL";
    assert_eq!(expand(source), "typedef long unsigned int size_t; NULL ((void *)0)");
}
