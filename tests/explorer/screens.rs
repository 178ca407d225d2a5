//! Whole screens, beside the text in `snapshots/explorer/`.

use crate::user::{PROGRAM, User};

#[track_caller]
fn snapshot(name: &str, user: &User) {
    insta::with_settings!({ snapshot_path => "../../snapshots/explorer", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, user.screen());
    });
}

#[test]
fn the_first_screen_and_the_dialogs() {
    let mut user = User::with_text(PROGRAM);
    snapshot("opening", &user);
    snapshot("help", user.press("?"));
    snapshot("files", user.press("f"));
}

#[test]
fn a_macro_step_by_step() {
    snapshot("steps", User::with_text(PROGRAM).press("/STEP;\n44...v"));
}

#[test]
fn a_graph_with_a_loop() {
    snapshot("graph", User::with_text(PROGRAM).resize(160, 60).press("/n--\nbb"));
}

#[test]
fn two_views_side_by_side() {
    snapshot("side-by-side", User::with_text(PROGRAM).resize(120, 24).press("/n % 2\n7sb"));
}

#[test]
fn the_stages_before_an_error_and_after_it() {
    let mut user = User::with_text("#define N 2\nint main(void) {\n    return N + oops;\n}\n");
    snapshot("before-error", user.press("4"));
    snapshot("after-error", user.press("b"));
}

#[test]
fn tabs_wide_characters_and_control_codes() {
    let mut user = User::with_text("int\tmain(void) {}\t/* 1 */\n/*漢字*/\tint b;\nchar *s = \"\x1b[2J\u{202e}\";\n");
    snapshot("characters", user.press("3G"));
}
