//! The names and the numbers of registers.

use std::sync::LazyLock;

use hashbrown::HashMap;
use iced_x86::Register;

use crate::Outcome;

static BY_NAME: LazyLock<HashMap<String, Register>> = LazyLock::new(|| {
    let name = |register: Register| match format!("{register:?}").to_ascii_lowercase() {
        name if (Register::R8L..=Register::R15L).contains(&register) => name.replace('l', "b"),
        name if (Register::ST0..=Register::ST7).contains(&register) => format!("st({})", &name[2..]),
        name => name,
    };
    let real = Register::values()
        .filter(|register| (Register::AL..=Register::MM7).contains(register) && *register != Register::EIP);
    real.map(|register| (name(register), register)).chain([("st".into(), Register::ST0)]).collect()
});

/// With or without its `%`.
pub fn register_named(text: &str) -> Outcome<Register> {
    let name = text.trim_start_matches('%');
    let found = BY_NAME.get(name).or_else(|| BY_NAME.get(&name.to_ascii_lowercase().replace(' ', "")));
    found.copied().ok_or_else(|| format!("there is no register `{text}`"))
}

/// A register's number in unwind tables (psABI figure 3.36).
pub fn dwarf_number(register: Register) -> Outcome<i64> {
    let after = |first: Register| register as i64 - first as i64;
    match register {
        Register::RIP => Ok(16),
        _ if (Register::RAX..=Register::RDI).contains(&register) => {
            Ok([0, 2, 1, 3, 7, 6, 4, 5][after(Register::RAX) as usize])
        }
        _ if (Register::R8..=Register::R15).contains(&register) => Ok(after(Register::RAX)),
        _ if (Register::XMM0..=Register::XMM15).contains(&register) => Ok(17 + after(Register::XMM0)),
        _ => Err("an unwind table has no number for this register".into()),
    }
}
