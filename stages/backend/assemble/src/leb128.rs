//! Numbers of variable length, with seven bits in each byte (DWARF 5, 7.6).

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leb128 {
    Unsigned,
    Signed,
}

impl Leb128 {
    /// In at least `least` bytes. A number that never shrinks lets the rounds of the layout end.
    pub fn encode(self, number: i64, least: u64) -> Vec<u8> {
        let is_signed = self == Leb128::Signed;
        let (mut rest, mut bytes) =
            (if is_signed { i128::from(number) } else { i128::from(number as u64) }, Vec::new());
        loop {
            let byte = rest as u8 & 0x7f;
            rest >>= 7;
            let is_whole = rest == if is_signed && byte & 0x40 != 0 { -1 } else { 0 };
            if is_whole && bytes.len() as u64 + 1 >= least {
                bytes.push(byte);
                return bytes;
            }
            bytes.push(byte | 0x80);
        }
    }
}
