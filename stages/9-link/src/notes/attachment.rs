//! Adds the section of notes to an object file that is already complete.

use object::read::elf::{FileHeader, SectionHeader};
use object::{LittleEndian as LE, U16, U32, U64, elf, pod};

use super::SECTION;
use crate::input::Elf;

/// What has to be written again when an object gains a section: the table of sections, and their names.
pub struct Tail {
    header: Elf,
    sections: Vec<elf::SectionHeader64<LE>>,
    names: Vec<u8>,
    names_index: usize,
}

impl Tail {
    pub fn of(object: &[u8]) -> Option<Tail> {
        let header = *Elf::parse(object).ok()?;
        let (sections, names_index) =
            (header.section_headers(LE, object).ok()?, header.shstrndx(LE, object).ok()? as usize);
        let names = sections.get(names_index)?.data(LE, object).ok()?.to_vec();
        Some(Tail { header, sections: sections.to_vec(), names, names_index })
    }

    pub fn rewrite(mut self, object: &mut Vec<u8>, notes: &[u8]) {
        let kept = self.sections.iter().enumerate().skip(1).filter(|&(index, _)| index != self.names_index);
        let end = kept.filter_map(|(_, it)| it.file_range(LE)).map(|(start, size)| start + size).max();
        object.truncate(end.unwrap_or(0).max(size_of::<Elf>() as u64) as usize);
        let mut append = |section: &mut elf::SectionHeader64<LE>, bytes: &[u8]| {
            (section.sh_offset, section.sh_size) =
                (U64::new(LE, object.len() as u64), U64::new(LE, bytes.len() as u64));
            object.extend_from_slice(bytes);
        };
        let mut section = elf::SectionHeader64 {
            sh_name: U32::new(LE, self.names.len() as u32),
            sh_type: U32::new(LE, elf::SHT_PROGBITS),
            sh_flags: U64::new(LE, elf::SHF_EXCLUDE),
            ..self.sections[self.names_index]
        };
        append(&mut section, notes);
        append(&mut self.sections[self.names_index], &[&self.names, SECTION, b"\0"].concat());
        self.sections.push(section);

        // gABI, "Sections": a count that is too large for the file's header goes in the first section's.
        let count = u16::try_from(self.sections.len()).ok().filter(|&it| it < elf::SHN_LORESERVE);
        self.sections[0].sh_size = U64::new(LE, if count.is_some() { 0 } else { self.sections.len() as u64 });
        object.resize(object.len().next_multiple_of(8), 0);
        (self.header.e_shoff, self.header.e_shnum) =
            (U64::new(LE, object.len() as u64), U16::new(LE, count.unwrap_or(0)));
        object.extend_from_slice(pod::bytes_of_slice(&self.sections));
        object[..size_of::<Elf>()].copy_from_slice(pod::bytes_of(&self.header));
    }
}
