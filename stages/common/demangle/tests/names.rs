use rcc_demangle::{demangled, pieces};

fn explained(name: &str) -> Vec<String> {
    pieces(name).iter().map(|piece| format!("{} = {}", piece.text, piece.meaning)).skip(1).collect()
}

#[test]
fn only_mangled_names_are_demangled() {
    assert_eq!(demangled("_ZN3geo4areaEi").as_deref(), Some("geo::area(int)"));
    assert_eq!([demangled("i"), demangled("main"), demangled("_Zoo?")], [None, None, None]);
}

#[test]
fn a_name_that_doubles_at_each_step_is_cut_short() {
    let steps = (0..34).map(|step| char::from_digit(step, 36).unwrap().to_ascii_uppercase());
    let name: String = steps.map(|step| format!("S_IS{step}_S{step}_E")).collect();
    assert!(demangled(&format!("_Z1f1AIiE{name}")).is_some_and(|text| text.len() < 3000));
}

#[test]
fn a_member_function_is_taken_apart() {
    let expected = [
        "N = a name inside namespaces or classes",
        "K = a const member function",
        "5Point = the name Point, after its length",
        "pl = operator+",
        "E = end of the nested name",
        "RKS_ = parameter: reference to const (part 1 again)",
    ];
    assert_eq!(explained("_ZNK5PointplERKS_"), expected);
}

#[test]
fn a_template_has_its_result_mangled() {
    let expected =
        ["IiLi3EE = template arguments: int, int 3", "T_ = result: (template parameter 1)", "v = no parameters"];
    assert_eq!(explained("_Z3getIiLi3EET_v")[1..], expected);
}

#[test]
fn the_pieces_of_any_text_join_to_give_it() {
    let deep = format!("_Z1f{}i", "P".repeat(100_000));
    for name in ["_ZTV5Shape", "_ZZ4mainENKUliE_clEi", "_Z1fIiEDTplfp_fp_ET_", "_Z9é", "_Z1é", "_Z", "plain", &deep] {
        assert_eq!(pieces(name).iter().map(|piece| piece.text).collect::<String>(), name);
    }
}
