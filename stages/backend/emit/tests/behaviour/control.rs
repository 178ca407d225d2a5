//! Switches, indirect jumps, loops and jump relaxation.

use proptest::prelude::*;
use rcc_emit::{Jumps, Options};
use rcc_ir::{Access, BinaryOp, BlockNumber, Builder, Case, Data, Mutability, Relocation, Target, Type};
use rcc_source::Span;

use crate::arithmetic::INTEGERS;
use crate::program::{Source, program, wrap};

#[test]
fn a_switch_finds_its_case_by_table_and_by_search() {
    for (ty, spacing) in INTEGERS.into_iter().flat_map(|ty| [(ty, 3), (ty, 1 << (ty.bits().min(64) - 5))]) {
        // The second group crosses the point where signed numbers wrap.
        for middle in [0, 1u128 << (ty.bits() - 1)] {
            let low = |number: i128| (middle as i128).wrapping_add((number - 8) * spacing - 1);
            let code = program(|b, cells| {
                let (value, end) = (cells.get(b, ty, 0), b.new_block("end"));
                let case =
                    |n| Case { low: low(n), high: low(n).wrapping_add((n + 1) % 2), target: b.new_block("case") };
                let cases: Vec<_> = (0..16).map(case).collect();
                b.switch(value, &cases, end);
                for (number, case) in (1..).zip(cases) {
                    b.switch_to(case.target);
                    let number = b.integer(Type::I32, number);
                    cells.set(b, 0, number);
                    b.jump(end);
                }
                b.switch_to(end);
            });
            for (number, beyond) in (-1..17).flat_map(|number| [0, 1, 2].map(|beyond| (number, beyond))) {
                let wanted = if (0..16).contains(&number) && beyond <= (number + 1) % 2 { number + 1 } else { 0 };
                let value = wrap(ty, low(number).wrapping_add(beyond) as u128);
                assert_eq!(code.run(&[value])[0], wanted as u128, "{ty} {value:#x}");
            }
        }
    }
}

#[test]
fn data_can_hold_the_address_of_a_block() {
    let source = Source::default().main(|b, module, cells| {
        let (function, blocks) = (module.find("main").unwrap(), [(); 2].map(|()| b.new_block("label")));
        blocks.into_iter().for_each(|block| _ = b.block_address(block));
        // The two follow the entry in the layout, and the table lists them backward.
        let relocations = [(0, 2), (8, 1)].map(|(offset, number)| Relocation {
            offset,
            target: Target::Block { function, block: BlockNumber::at(number) },
            addend: 0,
        });
        let data =
            Data { size: 16, bytes: Vec::new(), relocations: relocations.into(), mutability: Mutability::ReadOnly };
        let table = module.add_private("table", data, 8, Span::NONE);
        let (table, offset) = (b.symbol_address(module.reference(table)), cells.get(b, Type::I64, 0));
        let entry = b.binary(BinaryOp::Add, table, offset);
        let target = b.load(Type::I64, entry, Access::Plain);
        b.indirect_jump(target);
        for (number, block) in (10..).zip(blocks) {
            b.switch_to(block);
            let number = b.integer(Type::I32, number);
            cells.set(b, 0, number);
            b.ret(&[]);
        }
    });
    let code = source.load(Options::default());
    assert_eq!([0, 8].map(|offset| code.run(&[offset])[0]), [11, 10]);
}

/// The loop's test is laid out after its body, and the body makes temporaries of its own.
#[test]
fn a_value_from_before_a_loop_survives_every_round() {
    let code = program(|b, cells| {
        let (step, [body, inner, test, end]) = (cells.get(b, Type::I64, 0), [(); 4].map(|()| b.new_block("loop")));
        b.jump(test);
        b.switch_to(body);
        let total = b.load(Type::I64, cells.output(0), Access::Plain);
        let total = b.binary(BinaryOp::Add, total, step);
        cells.set(b, 0, total);
        let late = b.binary_with(BinaryOp::Mul, total, 3);
        b.enter(inner);
        cells.set(b, 1, late);
        b.enter(test);
        let total = b.load(Type::I64, cells.output(0), Access::Plain);
        let is_done = b.binary_with(BinaryOp::UnsignedShiftRight, total, 5);
        b.branch(is_done, end, body);
        b.switch_to(end);
    });
    assert_eq!(code.run(&[5])[..2], [35, 105]);
}

/// Three bytes each.
fn pad(b: &mut Builder, count: usize) {
    (0..count).for_each(|_| b.fence());
}

/// Lays out blocks of the given sizes, and threads one path through them in the given order.
fn check_path(sizes: &[usize], order: &[usize], jumps: Jumps) {
    let source = Source::default().main(|b, _, cells| {
        let blocks: Vec<_> = sizes.iter().map(|_| b.new_block("step")).collect();
        let end = b.new_block("end");
        b.jump(blocks[order[0]]);
        for (index, &block) in blocks.iter().enumerate() {
            let next = order.iter().skip_while(|&&step| step != index).nth(1).map_or(end, |&next| blocks[next]);
            b.switch_to(block);
            pad(b, sizes[index]);
            let old = b.load(Type::I32, cells.output(0), Access::Plain);
            let scaled = b.binary_with(BinaryOp::Mul, old, 31);
            let new = b.binary_with(BinaryOp::Add, scaled, index as i64);
            cells.set(b, 0, new);
            let goes_on = cells.get(b, Type::I32, 0);
            b.branch(goes_on, next, end);
        }
        b.switch_to(end);
    });
    let wanted = order.iter().fold(0u32, |hash, &index| hash.wrapping_mul(31).wrapping_add(index as u32));
    assert_eq!(source.load(Options { jumps, ..Options::default() }).run(&[1])[0], wanted.into());
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn jumps_of_every_length_land_on_their_targets(
        sizes in prop::collection::vec(0..8usize, 12),
        order in Just((0..12).collect::<Vec<usize>>()).prop_shuffle(),
    ) {
        check_path(&sizes, &order, Jumps::Shortest);
        check_path(&sizes, &order, Jumps::AlwaysLong);
    }
}
