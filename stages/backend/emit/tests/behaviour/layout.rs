//! What the object file and the assembly text hold, and what is refused.

use object::{Object, ObjectSection, ObjectSymbol};
use rcc_emit::{Format, Options, Syntax};
use rcc_ir::{
    Access, Arity, BinaryOp, Binding, Data, Definition, Mutability, Relocation, SymbolId, SymbolKind, Target, Type,
};

use crate::program::Source;

fn data(size: u64, bytes: &[u8], mutability: Mutability) -> Data {
    Data { size, bytes: bytes.to_vec(), relocations: Vec::new(), mutability }
}

fn define(source: &mut Source, name: &str, kind: SymbolKind, data: Data) -> SymbolId {
    let id = source.module.declare(name, kind);
    source.module[id].definition = Definition::Data(data);
    id
}

fn assembly(source: &Source, syntax: Syntax) -> String {
    String::from_utf8(source.compile(Options { format: Format::Assembly, syntax, ..Options::default() }).unwrap().bytes)
        .unwrap()
}

fn refusal(source: &Source) -> &'static str {
    source.compile(Options::default()).err().expect("it is refused").kind.name
}

#[test]
fn each_object_goes_in_the_section_for_its_kind() {
    use Mutability::{ReadOnly, Writable};
    use SymbolKind::{Object, ThreadLocal};
    let pointer = Relocation { offset: 0, target: Target::Symbol(SymbolId::at(0)), addend: 0 };
    let objects = [
        (".data", Object, data(4, &[1], Writable)),
        (".bss", Object, data(1 << 30, &[0], Writable)),
        (".rodata", Object, data(4, &[], ReadOnly)),
        (".data.rel.ro", Object, Data { relocations: vec![pointer], ..data(8, &[], ReadOnly) }),
        (".tdata", ThreadLocal, data(4, &[1], Writable)),
        (".tbss", ThreadLocal, data(4, &[], Writable)),
    ];
    let mut source = Source::default();
    for (section, kind, data) in objects.clone() {
        define(&mut source, &format!("in{section}"), kind, data);
    }
    let unused = source.module.declare("unused", Object);
    source.module[unused].binding = Binding::Weak;

    let bytes = source.compile(Options::default()).unwrap().bytes;
    let file = object::File::parse(&*bytes).unwrap();
    for (section, _, data) in objects {
        let symbol = file.symbol_by_name(&format!("in{section}")).unwrap();
        assert_eq!(file.section_by_index(symbol.section_index().unwrap()).unwrap().name(), Ok(section));
        assert_eq!(symbol.size(), data.size);
    }
    assert!(file.symbol_by_name("unused").is_none() && file.section_by_name(".note.GNU-stack").is_some());
    assert!(bytes.len() < 4096);
}

#[test]
fn names_and_strings_stay_text_in_assembly() {
    let mut source = Source::default();
    let odd = define(&mut source, "a b", SymbolKind::Object, data(5, b"\"\\\n\xff", Mutability::ReadOnly));
    let register = define(&mut source, "si", SymbolKind::Object, data(1, &[], Mutability::Writable));
    let source = source.main(|b, module, _| {
        let [from, to] = [odd, register].map(|id| b.symbol_address(module.reference(id)));
        let byte = b.load(Type::I8, from, Access::Plain);
        b.store(to, byte, Access::Plain);
    });
    let text = assembly(&source, Syntax::Intel);
    for wanted in ["movzx\teax, BYTE PTR \"a b\"[rip]", ".att_syntax\tprefix\n\tmovb\t%al, si(%rip)", r#""\"\\\n\377""#]
    {
        assert!(text.contains(wanted), "no {wanted} in {text}");
    }
}

#[test]
fn temporaries_share_the_frame() {
    let frame_line = |statements: usize| {
        let mut source = Source::default();
        source.define("f", Arity::Fixed, |b, module| {
            let id = module.declare("g", SymbolKind::Function);
            let callee = b.symbol_address(module.reference(id));
            for _ in 0..statements {
                let [first, second] = [(); 2].map(|()| b.call(callee, &[], &[Type::I64], Arity::Fixed)[0].unwrap());
                let (sum, next) = (b.binary(BinaryOp::Add, first, second), b.new_block("next"));
                b.enter(next);
                b.store(sum, sum, Access::Plain);
            }
            b.ret(&[]);
        });
        assembly(&source, Syntax::Att).lines().find(|line| line.contains("subq")).unwrap().to_owned()
    };
    assert_eq!([frame_line(2), frame_line(100)], ["\tsubq\t$32, %rsp"; 2]);
}

#[test]
fn what_cannot_be_addressed_is_refused() {
    let source = Source::default().main(|b, _, cells| {
        let slot = b.slot(None, u64::MAX / 2, 1);
        cells.set(b, 0, b.slot_address(slot));
    });
    assert_eq!(refusal(&source), "frame-too-large");

    let mut source = Source::default();
    define(&mut source, "huge", SymbolKind::Object, data(3 << 30, &[1], Mutability::Writable));
    assert_eq!(refusal(&source), "too-much-data");

    let mut source = Source::default();
    let id = define(&mut source, "one", SymbolKind::Object, data(1, &[1], Mutability::Writable));
    source.module[id].section = Some(".bss".into());
    assert_eq!(refusal(&source), "section-conflict");
}

#[test]
fn each_definition_that_units_share_has_a_group_of_its_own() {
    use object::ObjectComdat;
    let mut source = Source::default();
    for (name, binding) in [("plain", Binding::Global), ("inline", Binding::LinkOnce), ("aliased", Binding::WeakOdr)] {
        let symbol = source.define(name, rcc_ir::Arity::Fixed, |b, _| b.ret(&[]));
        source.module[symbol].binding = binding;
        source.module[symbol].group = (binding == Binding::WeakOdr).then(|| "both".into());
    }
    let bytes = source.compile(Options::default()).unwrap().bytes;
    let file = object::File::parse(&*bytes).unwrap();
    let section_name = |index| file.section_by_index(index).unwrap().name().unwrap();
    let groups: Vec<(_, Vec<_>)> =
        file.comdats().map(|group| (group.name().unwrap(), group.sections().map(section_name).collect())).collect();
    assert_eq!(groups, [("both", vec![".text.aliased"]), ("inline", vec![".text.inline"])]);
    assert!(file.symbol_by_name("inline").unwrap().is_weak());
}
