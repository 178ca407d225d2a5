//! Readers for the kinds of file that a linker is given. None of them trusts a byte of its file.

pub mod archive;
pub mod loader;
pub mod relocatable;
pub mod script;
pub mod shared;
pub mod storage;
pub mod version_script;

use object::LittleEndian as LE;
use object::read::elf::FileHeader;
use object::{archive as ar, elf};
use pest::error::LineColLocation;

use crate::message::{BAD_INPUT, MISSING_FEATURE, Message};

pub type Elf = elf::FileHeader64<LE>;
pub type Rela = elf::Rela64<LE>;

const LLVM_BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";

/// What a file holds, whatever its name says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Relocatable,
    Shared,
    Archive,
    /// Anything else, which had better be a linker script.
    Text,
}

/// What is wrong with a file.
pub enum Defect {
    Damaged(String),
    /// Sound, but not something that goes into this program. The text follows the file's name.
    Unfit(String),
    /// Holds a compiler's intermediate code in place of machine code.
    Intermediate,
    /// The name of a feature that this linker lacks.
    Uses(String),
}

pub type Read<T> = Result<T, Defect>;

impl Defect {
    pub fn damaged(what: &str) -> Defect {
        Defect::Damaged(what.to_owned())
    }

    pub fn in_file(self, file: &str) -> Message {
        match self {
            Defect::Damaged(what) => {
                Message::new(BAD_INPUT, format!("`{file}` is damaged or cut short: {what}")).help("build it again")
            }
            Defect::Unfit(what) => Message::new(BAD_INPUT, format!("`{file}` {what}")),
            Defect::Intermediate => {
                let text = format!("`{file}` has no machine code, and another compiler's LTO code is not supported");
                Message::new(MISSING_FEATURE, text).help("compile it without `-flto`, or with `-ffat-lto-objects`")
            }
            Defect::Uses(feature) => Message::new(MISSING_FEATURE, format!("`{file}`: {feature} is not supported")),
        }
    }
}

impl From<object::Error> for Defect {
    fn from(error: object::Error) -> Defect {
        Defect::Damaged(error.to_string())
    }
}

pub fn identify(bytes: &[u8]) -> Read<Format> {
    if bytes.is_empty() {
        Err(Defect::Unfit("is empty".to_owned()))
    } else if bytes.starts_with(&elf::ELFMAG) {
        identify_elf(bytes)
    } else if bytes.starts_with(&ar::MAGIC) || bytes.starts_with(&ar::THIN_MAGIC) {
        Ok(Format::Archive)
    } else if bytes.starts_with(LLVM_BITCODE_MAGIC) {
        Err(Defect::Intermediate)
    } else {
        Ok(Format::Text)
    }
}

fn identify_elf(bytes: &[u8]) -> Read<Format> {
    let (header, _) = object::from_bytes::<Elf>(bytes).map_err(|()| Defect::damaged("its header is incomplete"))?;
    let foreign = |machine| Err(Defect::Unfit(format!("was built for {machine}, and not for x86-64")));
    let ident = header.e_ident;
    match (ident.class, ident.data, ident.version, header.e_machine(LE)) {
        (elf::ELFCLASS64, elf::ELFDATA2LSB, elf::EV_CURRENT, elf::EM_X86_64) => {}
        (elf::ELFCLASS32, ..) => return foreign("a 32-bit processor".to_owned()),
        (_, elf::ELFDATA2MSB, ..) => return foreign("a big-endian processor".to_owned()),
        (.., elf::EM_X86_64) => return Err(Defect::damaged("its header is of no known version")),
        (.., machine) => return foreign(format!("another processor ({machine:?})")),
    }
    match header.e_type(LE) {
        elf::ET_REL => Ok(Format::Relocatable),
        elf::ET_DYN => Ok(Format::Shared),
        elf::ET_EXEC => Err(finished_program()),
        _ => Err(Defect::Unfit("is an ELF file, but neither an object file nor a shared library".to_owned())),
    }
}

fn finished_program() -> Defect {
    Defect::Unfit("is a finished program; an object file is made with `-c`".to_owned())
}

/// Where a script stops making sense.
fn line_of<Rule>(error: &pest::error::Error<Rule>) -> usize {
    let (LineColLocation::Pos((line, _)) | LineColLocation::Span((line, _), _)) = error.line_col;
    line
}

/// The little-endian 32-bit number at the offset `at`, if `bytes` reach that far.
pub fn number_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
