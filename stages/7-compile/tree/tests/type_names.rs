//! Types written in C's declarator syntax.

use rcc_source::{Names, Span};
use rcc_tree::{ArrayLength, Prototype, Qualifiers, Tree, Type, Typedef};

fn typedef(tree: &mut Tree, names: &mut Names, name: &str, ty: Type) -> Type {
    let id = tree.typedefs.push(Typedef {
        name: names.intern(name),
        ty,
        span: Span::NONE,
        align: None,
        owner: rcc_tree::Owner::GLOBAL,
    });
    tree.types.named(ty, id)
}

#[test]
fn declarators_read_inside_out() {
    let mut tree = Tree::new(Default::default());
    let types = &mut tree.types;
    let letter = types.qualify(Type::CHAR, Qualifiers::CONST);
    let text = types.pointer(letter);
    let fixed_text = types.qualify(text, Qualifiers::CONST);
    let row = types.array(Type::INT, ArrayLength::Fixed(3));
    let row_pointer = types.pointer(row);
    let print = types.function(Type::INT, &[text], Prototype::Variadic);
    let printer = types.pointer(print);
    let expected = [
        (types.pointer(fixed_text), "const char *const *"),
        (types.array(text, ArrayLength::Unknown), "const char *[]"),
        (types.array(row, ArrayLength::Fixed(2)), "int[2][3]"),
        (row_pointer, "int (*)[3]"),
        (types.qualify(row_pointer, Qualifiers::CONST), "int (*const)[3]"),
        (print, "int (const char *, ...)"),
        (types.array(printer, ArrayLength::Fixed(4)), "int (*[4])(const char *, ...)"),
        (types.function(printer, &[], Prototype::Fixed), "int (*(void))(const char *, ...)"),
        (types.function(text, &[], Prototype::Missing), "const char *()"),
    ];
    for (ty, name) in expected {
        assert_eq!(tree.type_name(ty, &Names::default()), name);
    }
}

#[test]
fn a_typedef_name_is_kept_while_it_tells_the_truth() {
    let (mut tree, mut names) = (Tree::new(Default::default()), Names::default());
    let size = typedef(&mut tree, &mut names, "size_t", Type::SIZE);
    let fixed_size = tree.types.qualify(size, Qualifiers::CONST);
    let limit = typedef(&mut tree, &mut names, "limit", fixed_size);
    let pointer = tree.types.pointer(limit);
    assert_eq!(tree.type_name(pointer, &names), "limit *");
    assert_eq!(tree.type_name_resolved(pointer, &names), "const unsigned long *");
    assert_eq!(tree.type_name(limit.unqualified(), &names), "size_t");
}

#[test]
fn a_name_that_doubles_with_each_typedef_is_cut_short() {
    let mut tree = Tree::new(Default::default());
    let doubled = (0..100).fold(Type::INT, |ty, _| {
        let function = tree.types.function(Type::VOID, &[ty, ty], Prototype::Fixed);
        tree.types.pointer(function)
    });
    let name = tree.type_name_resolved(doubled, &Names::default());
    assert!(name.len() < 2000 && name.contains('…'), "{name}");
}
