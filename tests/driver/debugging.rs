//! What `-g` tells a debugger, read back from linked programs.

use std::collections::HashMap;
use std::ops::Range;

use gimli::{AttributeValue, DwAt, DwTag, EndianSlice, LittleEndian, constants as dw};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::folder::{Folder, assert_has, assert_lacks};

type Reader<'a> = EndianSlice<'a, LittleEndian>;
type Entry<'a> = gimli::DebuggingInformationEntry<Reader<'a>>;
/// Addresses, and a location for while the code there runs.
type LocationList<'a> = Vec<(Range<u64>, &'a [u8])>;

struct Program<'a> {
    file: object::File<'a>,
    entries: Vec<Entry<'a>>,
    /// Each row's address and line.
    lines: Vec<(u64, u64)>,
    /// By their offsets.
    lists: HashMap<usize, LocationList<'a>>,
}

impl<'a> Program<'a> {
    fn read(bytes: &'a [u8]) -> Program<'a> {
        let file = object::File::parse(bytes).unwrap();
        let data = |name| file.section_by_name(name).map_or(&[][..], |section| section.data().unwrap());
        let dwarf = gimli::Dwarf::load(|id| Ok::<_, ()>(EndianSlice::new(data(id.name()), LittleEndian))).unwrap();
        let (mut headers, mut entries, mut lines) = (dwarf.units(), Vec::new(), Vec::new());
        let mut lists: HashMap<_, Vec<_>> = HashMap::new();
        while let Some(header) = headers.next().unwrap() {
            let unit = dwarf.unit(header).unwrap();
            let (mut cursor, mut rows) = (unit.entries(), unit.line_program.clone().unwrap().rows());
            while let Some(entry) = cursor.next_dfs().unwrap() {
                entries.push(entry.clone());
                let Some(AttributeValue::LocationListsRef(at)) = entry.attr_value(dw::DW_AT_location) else { continue };
                let mut list = dwarf.locations(&unit, at).unwrap();
                while let Some(it) = list.next().unwrap() {
                    lists.entry(at.0).or_default().push((it.range.begin..it.range.end, it.data.0.slice()));
                }
            }
            while let Some((_, row)) = rows.next_row().unwrap() {
                lines.extend(row.line().filter(|_| !row.end_sequence()).map(|line| (row.address(), line.get())));
            }
        }
        Program { file, entries, lines, lists }
    }

    fn all(&self, tag: DwTag) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(move |entry| entry.tag() == tag)
    }

    #[track_caller]
    fn find(&self, tag: DwTag, name: &str) -> &Entry<'a> {
        let is_it = |it: &&Entry| matches!(it.attr_value(dw::DW_AT_name), Some(AttributeValue::String(text)) if text.slice() == name.as_bytes());
        self.all(tag).find(is_it).unwrap_or_else(|| panic!("there is no {tag} named `{name}`"))
    }

    fn address_of(&self, symbol: &str) -> u64 {
        self.file.symbol_by_name(symbol).unwrap().address()
    }

    fn parameter_at(&self, name: &str, address: u64) -> Option<&'a [u8]> {
        let list = self.find(dw::DW_TAG_formal_parameter, name).attr_value(dw::DW_AT_location)?;
        let AttributeValue::LocationListsRef(at) = list else { panic!("`{name}` has one place throughout") };
        self.lists[&at.0].iter().find(|(range, _)| range.contains(&address)).map(|&(_, location)| location)
    }

    fn lines_of(&self, function: &str) -> Vec<u64> {
        let symbol = self.file.symbol_by_name(function).unwrap();
        let bytes = symbol.address()..symbol.address() + symbol.size();
        self.lines.iter().filter(|(address, _)| bytes.contains(address)).map(|&(_, line)| line).collect()
    }
}

fn number(entry: &Entry, attribute: DwAt) -> Option<u64> {
    entry.attr_value(attribute)?.udata_value()
}

fn location<'a>(entry: &Entry<'a>) -> Option<&'a [u8]> {
    Some(entry.attr_value(dw::DW_AT_location)?.exprloc_value()?.0.slice())
}

fn build(name: &str, text: &str, flags: &str) -> Vec<u8> {
    let folder = Folder::with(&[(name, text)]);
    folder.rcc(&format!("{flags} {name}"));
    std::fs::read(folder.path("a.out")).unwrap()
}

const SUM: &str = "\
struct cell { char tag; unsigned mark : 3; long value; } first;
static int twice(int n) {
    int result = n;
    {
        int extra = n;
        result += extra;
    }
    return result;
}
int main(int count, char **words) {
    return twice(count) + first.value;
}
";

#[test]
fn the_line_table_follows_the_source() {
    let bytes = build("a.c", SUM, "-g");
    assert_eq!(Program::read(&bytes).lines_of("twice"), [2, 3, 5, 6, 8, 9]);
}

#[test]
fn a_jump_that_is_a_statement_has_a_line() {
    let text = "int main(int n, char **words) {\nwhile (n--) {\nif (n == 1)\ncontinue;\nif (n == 2)\nbreak;\nif (n == 3)\ngoto out;\n}\nn++;\nout: return n;\n}\n";
    let lines = Program::read(&build("a.c", text, "-g")).lines_of("main");
    assert!([4, 6, 8].iter().all(|line| lines.contains(line)), "{lines:?}");
}

#[test]
fn a_structured_binding_names_the_parts_of_its_variable() {
    let bytes = build("a.cpp", "int main() { int pair[2] = {}; auto &[low, high] = pair; return low + high; }", "-g");
    let high = location(Program::read(&bytes).find(dw::DW_TAG_variable, "high")).unwrap();
    assert_eq!(high[2..], [dw::DW_OP_deref.0, dw::DW_OP_plus_uconst.0, 4]);
}

#[test]
fn a_constant_with_no_storage_has_its_value() {
    let bytes =
        build("a.cpp", "constexpr short width = 258;\nint main() { static char idle = 7; return width; }", "-g");
    let program = Program::read(&bytes);
    for (name, expected) in [("width", &[2, 1][..]), ("idle", &[7])] {
        let value = program.find(dw::DW_TAG_variable, name).attr_value(dw::DW_AT_const_value);
        assert!(matches!(value, Some(AttributeValue::Block(it)) if it.slice() == expected), "{name}: {value:?}");
    }
}

#[test]
fn what_gdb_and_valgrind_read_has_the_form_that_they_know() {
    let text = "template <class T> struct Box { virtual int peek() { return 0; } };\nBox<Box<int>> box;\nint main() {}";
    let bytes = build("a.cpp", text, "-g");
    let program = Program::read(&bytes);
    let file = program.find(dw::DW_TAG_structure_type, "Box<Box<int> >").attr_value(dw::DW_AT_decl_file);
    assert_eq!(file, Some(AttributeValue::FileIndex(1)));
    let slot = program.find(dw::DW_TAG_subprogram, "peek").attr_value(dw::DW_AT_vtable_elem_location).unwrap();
    assert_eq!(slot.exprloc_value().unwrap().0.slice(), [dw::DW_OP_constu.0, 0]);
}

#[test]
fn a_prefix_map_leaves_no_trace_of_the_folder() {
    let folder = Folder::with(&[("secret/a.c", SUM)]);
    folder.rcc("-g -c -fdebug-prefix-map=secret=. secret/a.c");
    assert_lacks(&folder.read("a.o"), "secret");
}

#[test]
fn types_and_variables_have_their_places() {
    let bytes = build("a.c", SUM, "-g");
    let program = Program::read(&bytes);
    assert_eq!(number(program.find(dw::DW_TAG_member, "value"), dw::DW_AT_data_member_location), Some(8));
    assert_eq!(number(program.find(dw::DW_TAG_member, "mark"), dw::DW_AT_data_bit_offset), Some(8));
    assert_eq!(
        location(program.find(dw::DW_TAG_variable, "first")).unwrap()[1..],
        program.address_of("first").to_le_bytes()
    );
    let [result, extra] = ["result", "extra"].map(|name| program.find(dw::DW_TAG_variable, name));
    assert_eq!((location(extra).unwrap()[0], extra.depth()), (dw::DW_OP_fbreg.0, result.depth() + 1));
    assert_ne!(location(result), location(extra));
}

#[test]
fn optimized_code_keeps_its_inlined_frames_and_claims_no_places_in_them() {
    let bytes = build("a.c", SUM, "-g -O2");
    let program = Program::read(&bytes);
    let calls: Vec<_> = program.all(dw::DW_TAG_inlined_subroutine).map(|it| number(it, dw::DW_AT_call_line)).collect();
    assert_eq!(calls, [Some(11)]);
    assert_eq!(location(program.find(dw::DW_TAG_variable, "result")), None);
}

const OPTIMIZED: &str = "\
__attribute__((weak)) void use(void *p) {}
int follow(long kept, double spent, int changed) {
    int array[2] = {1, 2}, stale[2] = {3, 4}, seven = 7;
    use(array), use(stale);
    changed += stale[1] = seven;
    return kept + changed;
}
int gcd(int first, int second) { return second ? gcd(second, first % second) : first; }
int main(void) { return 0; }
";

#[test]
fn an_optimized_argument_is_followed_for_as_long_as_it_is_somewhere() {
    let bytes = build("a.c", OPTIMIZED, "-g -O2");
    let program = Program::read(&bytes);
    let (entry, after_calls) = (program.address_of("follow"), program.lines.iter().find(|it| it.1 == 6).unwrap().0);
    let [rbx, rdi, xmm0] = [dw::DW_OP_reg3, dw::DW_OP_reg5, dw::DW_OP_reg17].map(|it| [it.0]);
    assert_eq!([entry, after_calls].map(|at| program.parameter_at("kept", at)), [Some(&rdi[..]), Some(&rbx[..])]);
    assert_eq!([entry, after_calls].map(|at| program.parameter_at("spent", at)), [Some(&xmm0[..]), None]);
    assert_eq!(program.parameter_at("changed", after_calls), None);
    assert_eq!(program.parameter_at("first", program.address_of("gcd")), None, "its frame serves for several calls");
}

#[test]
fn an_optimized_variable_has_a_slot_only_if_every_store_reaches_it() {
    let bytes = build("a.c", OPTIMIZED, "-g -O2");
    let program = Program::read(&bytes);
    let [array, stale, seven] = ["array", "stale", "seven"].map(|it| location(program.find(dw::DW_TAG_variable, it)));
    assert_eq!((array.unwrap()[0], stale), (dw::DW_OP_fbreg.0, None));
    assert_eq!(seven.unwrap(), [dw::DW_OP_consts.0, 7, dw::DW_OP_stack_value.0]);
}

#[test]
fn the_code_is_the_same_without_it() {
    let code = |flags: String| {
        let bytes = build("a.c", SUM, &flags);
        Program::read(&bytes).file.section_by_name(".text").unwrap().data().unwrap().to_vec()
    };
    for level in ["-O0", "-O2"] {
        assert_eq!(code(format!("{level} -g")), code(format!("{level} -g -g0")));
    }
}

#[test]
fn lines_after_inline_assembly_allow_for_its_length() {
    let text = "int main(void) {\n    __asm__(\".skip 300, 0x90\");\n    return 0;\n}\n";
    let bytes = build("a.c", text, "-g");
    let program = Program::read(&bytes);
    let (address, _) = program.lines.iter().find(|&&(_, line)| line == 3).unwrap();
    assert!((300..340).contains(&(address - program.address_of("main"))));
}

#[test]
fn assembly_text_carries_the_same_description() {
    let folder = Folder::with(&[("a.c", SUM)]);
    for line in ["-g a.c -o direct", "-g -S a.c", "a.s -o assembled"] {
        folder.rcc(line);
    }
    let [direct, assembled] = ["direct", "assembled"].map(|name| std::fs::read(folder.path(name)).unwrap());
    assert_eq!(Program::read(&direct).lines, Program::read(&assembled).lines);
}

#[test]
fn a_specialization_is_named_in_full() {
    let text = "namespace n { inline namespace v { struct Part {}; } template <class T, int N = 2> struct Box { T item[N]; }; }
        n::Box<n::Part> box; int main() {}";
    let bytes = build("a.cpp", text, "-g");
    let program = Program::read(&bytes);
    assert_eq!(number(program.find(dw::DW_TAG_structure_type, "Box<n::v::Part, 2>"), dw::DW_AT_byte_size), Some(2));
    assert_eq!(number(program.find(dw::DW_TAG_template_value_parameter, "N"), dw::DW_AT_const_value), Some(2));
}

/// Whether the object of a unit that has `declarations` and uses `Widget` describes its members.
fn describes(declarations: &str, flags: &str) -> bool {
    let folder =
        Folder::with(&[("a.cpp", &format!("{declarations}\nint peek(Widget &it) {{ return it.hidden_field; }}\n"))]);
    folder.rcc(&format!("-g -c {flags} a.cpp"));
    folder.read("a.o").contains("hidden_field")
}

#[test]
fn a_class_lives_with_its_constructor() {
    let widget = "struct Widget { Widget(); int hidden_field; };";
    assert!(!describes(widget, ""));
    assert!(describes(&format!("{widget} Widget::Widget() {{}}"), ""));
    assert!(describes(widget, "-fstandalone-debug") && describes(widget, "-fno-use-ctor-homing"));
    assert!(describes(&widget.replacen("Widget", "[[clang::standalone_debug]] Widget", 1), ""));
}

#[test]
fn a_class_that_needs_no_constructor_lives_everywhere() {
    for members in ["", "Widget() = default; Widget(int);", "constexpr Widget() : hidden_field(1) {}"] {
        assert!(describes(&format!("struct Widget {{ {members} int hidden_field; }};"), ""), "{members}");
    }
}

#[test]
fn a_class_lives_with_its_vtable() {
    let widget = "struct Widget { virtual void key(); int hidden_field; };";
    assert!(!describes(widget, "-fno-use-ctor-homing"));
    assert!(describes(&format!("{widget} void Widget::key() {{}}"), ""));
}

#[test]
fn a_base_whose_vtable_is_nowhere_lives_with_its_constructor() {
    assert!(describes(
        "struct Top {}; struct Widget : virtual Top { int hidden_field; }; struct Last : Widget { Last(); }; Last::Last() {}",
        ""
    ));
}

#[test]
fn the_view_gives_each_reason() {
    let folder = Folder::with(&[("a.cpp", "struct A { A(); }; struct B { int n; }; void f(A *, B *) {}")]);
    let shown = folder.rcc("-g --dump-stage=debug-info a.cpp");
    assert_has(&shown, "an object that has a constructor of it describes it");
    assert_has(&shown, "it is an aggregate");
}

#[test]
fn other_formats_are_refused() {
    assert_has(&Folder::with(&[("a.c", "")]).refused("-gstabs -c a.c"), "`-gstabs` is not supported");
}
