//! What keys and the mouse do.

use ratatui::crossterm::event::MouseEventKind;
use ratatui::style::Color;
use rcc::explorer::{Errand, Theme};

use crate::user::{PROGRAM, User};

fn wide() -> User {
    let mut user = User::with_text(PROGRAM);
    user.resize(160, 50);
    user
}

#[test]
fn every_view_can_be_reached() {
    let mut user = wide();
    for view in rcc::views::all() {
        user.sees(view.summary).press("]");
    }
}

#[test]
fn a_macros_name_leads_through_the_stages() {
    let mut user = User::with_text("#define CALL f(7)\nint f(int n) { return n; }\nint main(void) { return CALL; }\n");
    user.resize(200, 50).click("CALL;");
    let leads_to = |user: &User, text: &str| {
        assert!(user.linked().iter().any(|row| row.contains(text)), "no linked `{text}` in\n{}", user.screen());
        assert!(
            user.linked().iter().all(|row| !row.starts_with("function")),
            "too much is linked in\n{}",
            user.screen()
        );
    };
    leads_to(user.press("44"), "expand CALL");
    leads_to(user.press("7"), "call : int");
    leads_to(user.press("b"), "@f(");
    leads_to(user.click("object ─"), "e8 00 00 00 00");
    leads_to(user.press("999"), "PLT32 f");
    assert_eq!(user.selected(), "CALL");
}

#[test]
fn a_row_leads_back_to_its_text_and_a_definition_to_its_uses() {
    let mut user = wide();
    assert_eq!(user.press("7\t/operator %\n").selected(), "n % 2");
    let screen = user.click("+ (x)").screen();
    let around: Vec<&str> = screen.lines().filter(|line| line.contains("│┆")).collect();
    assert!(matches!(around[..], [row] if row.contains("operator + : int")), "{screen}");
}

#[test]
fn a_row_leads_to_the_innermost_of_very_many_macros() {
    let macros: String = (1..20).map(|level| format!("#define M{level} M{}\n", level - 1)).collect();
    let mut user = User::with_text(format!("#define M0 77\n{macros}int n = M19;\n").leak());
    user.resize(160, 50).press("7");
    assert_eq!(user.press("/M14\nn").linked(), ["77 : int"], "in the 16th definition");
    assert_eq!(user.press("/M15\n").linked(), [""; 0], "in the 17th definition");
}

#[test]
fn sideways_goes_from_a_line_to_its_words() {
    let mut user = wide();
    assert_eq!(user.press("jjjj").selected(), "int total = 0;");
    assert_eq!(user.press("ll").selected(), "total");
    assert_eq!(user.press("hh").selected(), "int total = 0;");
    assert_eq!(user.press("llllll").selected(), "while (n > 0) {");
}

#[test]
fn branches_close_and_open_and_a_search_opens_them() {
    let mut user = wide();
    user.press("7\t").sees("operator %").press("\n").misses("operator %").sees("call : int");
    user.press("\n").sees("operator %").press("-").misses("call : int");
    user.press("/OPERATOR %\n").sees("operator %").misses("call : int");
    user.press("/nowhere\n").sees("There is no `nowhere`");
}

#[test]
fn steps_go_both_ways_and_stop_at_the_ends() {
    let mut user = wide();
    user.press("44..").sees("step 2/").press(",").sees("step 1/").press(",").sees("No step comes before");
    user.press("7.").sees("This view has no steps");
}

#[test]
fn the_switches_reach_the_compiler() {
    let mut user = wide();
    user.press("b").click(" asm ").sees("%rbp").press("a").sees("DWORD PTR").misses("%rbp");
    user.press("o").sees("-O1 -masm=intel").misses("rbp");
}

#[test]
fn passes_are_stepped_through_and_switched_off() {
    let mut user = wide();
    user.press("b").click(" passes ").sees("No function was optimized").press("oo").sees("ssa: turns variables");
    user.press("p").click("[x] ssa").sees("[ ] ssa").press("p").sees("-fno-ssa").misses("ssa: turns variables");
    user.press("p").click("[ ] ssa").press("p").sees("ssa: turns variables").sees("simplify:");
    user.press("g.").sees("ssa: turns variables").press(",").sees("No step comes before");
}

#[test]
fn the_mouse_chooses_and_scrolls() {
    let mut user = User::with_text(PROGRAM);
    user.click("7 parse").sees("function sum").point(MouseEventKind::ScrollDown, 60, 10).misses("function sum");
    user.point(MouseEventKind::ScrollUp, 60, 10).click("while ").click("└ block").click("└ block").misses("variable");
}

#[test]
fn the_picker_opens_another_example() {
    let mut user = User::with_words(&[]);
    user.sees("SQUARE").press("f").click("gcd.c").sees("int gcd(").misses("SQUARE");
    assert_eq!(user.press("q").errand, Some(Errand::Quit));
}

#[test]
fn a_scrolled_picker_fills_a_screen_that_has_grown() {
    let mut user = User::with_words(&[]);
    user.resize(80, 7).press("fG").misses("hello.c").resize(80, 24);
    user.click("hello.c").sees("hello.c ━");
}

#[test]
fn no_colour_means_none() {
    let mut user = User::with_text("int main(void) { return oops; }\n");
    user.theme = Theme::Plain;
    for keys in ["j", "7", "b", "?", "d"] {
        assert!(
            user.press(keys).buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
    }
}

/// Each run of keys is the same, and reaches states that nobody thought to try.
#[test]
fn any_keys_on_any_screen_leave_the_way_to_the_help() {
    let keys: Vec<char> = "123456789bb[]HL,..szv\t\tjjjjkkllhgG<>nN\n\n-fd?\x1b!a".chars().collect();
    let mut seed = 1_usize;
    let mut random = |limit: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) % limit
    };
    for text in [PROGRAM, "", "\u{feff}int é =\\\r\n\t'漢' @;\r\n\r\n/*"] {
        let mut user = User::with_text(text);
        for (width, height) in [(80, 24), (1, 1), (9, 5), (40, 12), (200, 7)] {
            user.resize(width, height);
            for _ in 0..60 {
                user.press(&keys[random(keys.len())].to_string());
                if random(4) == 0 {
                    let click = MouseEventKind::Down(ratatui::crossterm::event::MouseButton::Left);
                    user.point(click, random(width.into()) as u16, random(height.into()) as u16);
                }
                assert!(width < 40 || user.screen().contains("? help"), "{}", user.screen());
            }
        }
    }
}

const NEGATIONS: &str = "#define NEG(x) -x\nint a = NEG(11);\nint b = NEG(22) + 3;\n";

#[test]
fn a_macros_name_stands_for_its_whole_use_and_in_its_definition_for_every_use() {
    let mut user = User::with_text(NEGATIONS);
    user.resize(160, 50).press("7");
    assert_eq!(user.click("NEG(11").linked(), ["operator - : int", "11 : int"]);
    assert_eq!(user.click("NEG(x").linked(), ["operator - : int", "11 : int", "operator - : int", "22 : int"]);
    assert_eq!(user.press("3").linked().len(), 1, "before phase 4 it is one token");
}

#[test]
fn rows_from_around_the_selection_are_told_apart() {
    let mut user = User::with_text(NEGATIONS);
    user.press("7").click("+ 3").sees("Nothing here comes from `+` alone").sees("│┆").misses("│▌");
}

#[test]
fn the_first_step_is_taken_from_anywhere() {
    User::with_text(NEGATIONS).press("44\tG.").misses("No step").sees(" step ");
}

#[test]
fn a_small_screen_loses_padding_before_text() {
    let mut user = User::with_text("int main(void) { long n = 5; return n; }\nchar *s = \"a     b\";\n");
    user.press("b\t");
    while !user.screen().contains("sections") {
        user.press("]");
    }
    user.sees("movl  -8(%rbp), %eax")
        .misses("$5, -8(%rbp)")
        .press("/$5\n")
        .sees("$5, -8(%rbp)")
        .press("G")
        .sees("|a     b.|");
}

#[test]
fn the_source_scrolls_sideways_as_one() {
    let mut user = User::with_text("int first;\nint a = 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 777;\n");
    assert_eq!(user.press("/777\n").misses("int first").selected(), "777");
    user.press("k").sees("int first").sees("int a = 1");
}

#[test]
fn the_place_of_a_missing_semicolon_has_a_cursor() {
    assert_eq!(User::with_text("int main(void) {\n    return 0\n}\n").press("!").selected(), " ");
}

#[test]
fn what_is_cut_or_changed_out_of_sight_says_so() {
    let mut user = User::with_text(PROGRAM);
    user.press("a").sees("in Intel syntax").resize(40, 24).sees("into characters, and turns every…");
}
