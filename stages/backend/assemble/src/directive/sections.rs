//! The directives that choose where the following statements go.

use object::elf;

use crate::Outcome;
use crate::assembler::Assembler;
use crate::section::SectionName;
use crate::statement::string_length;
use crate::syntax::{arguments, unquoted};

impl Assembler<'_> {
    pub(super) fn switch_section(&mut self, directive: &str, text: &str) -> Outcome {
        let sections = &mut self.sections;
        match directive {
            ".previous" => std::mem::swap(&mut sections.current, &mut sections.previous),
            ".popsection" => {
                [sections.current, sections.previous] = sections.pushed.pop().ok_or("no section has been pushed")?
            }
            _ => {
                sections.pushed.extend((directive == ".pushsection").then_some([sections.current, sections.previous]));
                self.section(text)?;
            }
        }
        Ok(())
    }

    /// `name [, "flags" [, @type [, entry size] [, group [, comdat]]]]`
    pub(super) fn section(&mut self, text: &str) -> Outcome {
        let length = if text.starts_with('"') { string_length(text) } else { text.find(',').unwrap_or(text.len()) };
        let (name, rest) =
            (unquoted(text[..length].trim())?, arguments(text[length..].trim_start_matches([',', ' ']))?);
        let letters = rest.first().map_or(Ok(Vec::new()), |letters| letters.strings())?.concat();
        if rest.iter().skip(2).any(|argument| argument.text() == "unique") {
            return Err("a `unique` section is not supported".into());
        }
        let group = match rest.get(2 + usize::from(letters.contains(&b'M'))) {
            Some(group) if letters.contains(&b'G') => Some(unquoted(group.text())?),
            _ if letters.contains(&b'G') => return Err("a section with the flag `G` needs a group's name".into()),
            _ if letters.contains(&b'?') => self.sections.section().name.group.clone(),
            _ => None,
        };
        let in_group = if group.is_some() { elf::SHF_GROUP } else { elf::SectionFlags(0) };
        let flags = letters.iter().try_fold(in_group, |flags, &letter| Ok::<_, String>(flags | flag(letter)?))?;
        let kind = rest.get(1).map(|kind| section_type(kind.text().trim_matches(['@', '%', '"']))).transpose()?;
        let section = self.sections.switch_to(SectionName { name, group });
        section.flags |= flags;
        if section.size() == 0 && section.fragments.len() == 1 && section.kind == elf::SHT_PROGBITS {
            section.kind = kind.unwrap_or(section.kind);
        }
        Ok(())
    }
}

fn flag(letter: u8) -> Outcome<elf::SectionFlags> {
    Ok(match letter {
        b'a' => elf::SHF_ALLOC,
        b'w' => elf::SHF_WRITE,
        b'x' => elf::SHF_EXECINSTR,
        b'T' => elf::SHF_TLS,
        b'R' => elf::SHF_GNU_RETAIN,
        b'e' => elf::SHF_EXCLUDE,
        // `M` and `S` only allow a linker to merge equal entries.
        b'M' | b'S' | b'G' | b'?' => elf::SectionFlags(0),
        _ => return Err(format!("the section flag `{}` is not supported", char::from(letter))),
    })
}

fn section_type(name: &str) -> Outcome<elf::SectionType> {
    Ok(match name {
        "progbits" | "unwind" => elf::SHT_PROGBITS,
        "nobits" => elf::SHT_NOBITS,
        "note" => elf::SHT_NOTE,
        "init_array" => elf::SHT_INIT_ARRAY,
        "fini_array" => elf::SHT_FINI_ARRAY,
        "preinit_array" => elf::SHT_PREINIT_ARRAY,
        _ => return Err(format!("the section type `{name}` is not supported")),
    })
}
