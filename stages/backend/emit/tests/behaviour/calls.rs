//! The calling convention, against functions that rustc compiled.

use rcc_emit::Options;
use rcc_ir::{Access, Address, Argument, Arity, BinaryOp, Signedness, Type};

use crate::program::{Source, allocators, program};

#[repr(C, align(64))]
#[derive(Clone, Copy)]
struct Large([u64; 40]);

#[repr(C)]
struct Mixed(f64, u64);

/// The pair finds only one register left, so it goes on the stack and `last` takes that register.
extern "sysv64" fn crowded(a: u64, b: u128, c: u128, large: Large, pair: u128, last: u64, x: f64) -> Mixed {
    let misalignment = std::hint::black_box(&raw const large) as u64 % 64;
    let digits = [a, b as u64, (c >> 64) as u64, large.0[0], large.0[39], (pair >> 64) as u64, last, misalignment];
    Mixed(x * 2.0, digits.into_iter().fold(0, |number, digit| number * 10 + digit))
}

#[test]
fn arguments_overflow_to_the_stack_in_order() {
    let code = program(|b, cells| {
        let slot = b.slot(None, 320, 64);
        let (large, size) = (b.slot_address(slot), b.integer(Type::I64, 320));
        b.zero(large, size);
        for (offset, digit) in [(0, 4), (312, 5)] {
            let digit = b.integer(Type::I64, digit);
            b.store(Address::from(large).plus(offset), digit, Access::Plain);
        }
        let values = [(Type::I64, 1), (Type::I128, 2), (Type::I128, 3 << 64), (Type::I128, 6 << 64), (Type::I64, 7)];
        let mut arguments = values.map(|(ty, bits)| Argument::Value(b.bits(ty, bits))).to_vec();
        arguments.insert(3, Argument::Memory { address: large, size: 320, align: 64 });
        arguments.push(Argument::Value(b.bits(Type::F64, 1.25f64.to_bits().into())));
        let callee = cells.get(b, Type::POINTER, 0);
        let results = b.call(callee, &arguments, &[Type::F64, Type::I64], Arity::Fixed);
        results.into_iter().flatten().enumerate().for_each(|(index, result)| cells.set(b, index, result));
    });
    assert_eq!(code.run(&[crowded as *const () as u128])[..2], [2.5f64.to_bits().into(), 12_345_670]);
}

#[test]
fn parameters_arrive_where_calls_put_them() {
    let types: Vec<Type> = [Type::I32, Type::F64, Type::I128, Type::F80, Type::F32, Type::I64, Type::F128].repeat(4);
    let mut source = Source::default();
    let callee = source.define("callee", Arity::Fixed, |b, _| {
        let output = Address::from(b.parameter(Type::POINTER));
        let parameters: Vec<_> = types.iter().map(|&ty| b.parameter(ty)).collect();
        (0..)
            .step_by(16)
            .zip(parameters)
            .for_each(|(offset, value)| b.store(output.plus(offset), value, Access::Plain));
        b.ret(&[]);
    });
    let source = source.main(|b, module, cells| {
        let mut arguments = vec![Argument::Value(b.pointer(cells.output(0)))];
        arguments.extend(types.iter().enumerate().map(|(index, &ty)| Argument::Value(cells.get(b, ty, index))));
        let callee = b.symbol_address(module.reference(callee));
        b.call(callee, &arguments, &[], Arity::Fixed);
    });
    let input: Vec<u128> = (1..=types.len() as u128).collect();
    for options in allocators() {
        assert_eq!(source.load(options).run(&input)[..input.len()], input);
    }
}

#[test]
fn two_long_doubles_come_back_in_order() {
    let mut source = Source::default();
    let callee = source.define("callee", Arity::Fixed, |b, _| {
        let integers = [1, 2].map(|number| b.integer(Type::I32, number));
        let results = integers.map(|integer| b.convert(Type::F80, integer, Signedness::Signed));
        b.ret(&results);
    });
    let source = source.main(|b, module, cells| {
        let callee = b.symbol_address(module.reference(callee));
        // Results that nothing uses must still be popped, or the x87's stack overflows.
        let calls = [(); 6].map(|()| b.call(callee, &[], &[Type::F80; 2], Arity::Fixed));
        for (index, result) in calls[5].into_iter().flatten().enumerate() {
            let integer = b.convert(Type::I32, result, Signedness::Signed);
            cells.set(b, index, integer);
        }
    });
    assert_eq!(source.load(Options::default()).run(&[])[..2], [1, 2]);
}

#[test]
fn va_start_finds_the_unnamed_arguments() {
    let mut source = Source::default();
    let callee = source.define("callee", Arity::Variadic, |b, _| {
        let (output, slot) = (Address::from(b.parameter(Type::POINTER)), b.slot(None, 24, 8));
        let list = Address::from(b.slot_address(slot));
        b.va_start(list);
        let [stack, saved] = [8, 16].map(|field| b.load(Type::POINTER, list.plus(field), Access::Plain));
        let [integer, float] = [0, 4].map(|field| {
            let offset = b.load(Type::I32, list.plus(field), Access::Plain);
            let offset = b.convert(Type::I64, offset, Signedness::Unsigned);
            b.binary(BinaryOp::Add, saved, offset)
        });
        for (offset, place) in (0..).step_by(16).zip([integer, float, stack]) {
            let bits = b.load(Type::I64, place, Access::Plain);
            b.store(output.plus(offset), bits, Access::Plain);
        }
        b.ret(&[]);
    });
    let source = source.main(|b, module, cells| {
        let mut values = vec![b.pointer(cells.output(0)), b.bits(Type::F64, 99)];
        values.extend((1..=6).map(|number| b.integer(Type::I64, number)));
        let callee = b.symbol_address(module.reference(callee));
        b.call(callee, &values.into_iter().map(Argument::Value).collect::<Vec<_>>(), &[], Arity::Variadic);
    });
    assert_eq!(source.load(Options::default()).run(&[])[..3], [1, 99, 6]);
}

#[test]
fn alloca_is_aligned_and_can_be_undone() {
    let code = program(|b, cells| {
        let (before, size) = (b.stack_save(), cells.get(b, Type::I64, 0));
        let memory = b.alloca(size, 256);
        b.stack_restore(before);
        let after = b.stack_save();
        [before, memory, after].into_iter().enumerate().for_each(|(index, pointer)| cells.set(b, index, pointer));
    });
    let [before, memory, after, ..] = code.run(&[1000]);
    assert!(memory.is_multiple_of(256) && memory + 1000 <= before && after == before);
}

#[test]
fn a_block_copy_moves_exactly_its_bytes() {
    for size in [0, 1, 7, 15, 64, 65, 255, 257, 500] {
        let code = program(|b, cells| {
            let (from, size) = (cells.get(b, Type::POINTER, 0), b.integer(Type::I64, size as i64));
            b.copy(cells.output(0), from, size);
        });
        let source: Vec<u8> = (0..512).map(|index| index as u8 | 1).collect();
        let copied: Vec<u8> = code.run(&[source.as_ptr() as u128]).into_iter().flat_map(u128::to_le_bytes).collect();
        assert!(copied[..size] == source[..size] && copied[size..].iter().all(|&byte| byte == 0), "{size}");
    }
}
