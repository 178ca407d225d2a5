//! Reads an archive: object files end to end, behind an index of the symbols that each defines.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use hashbrown::HashTable;
use object::read::archive::{ArchiveFile, ArchiveMember, ArchiveOffset, ArchiveSymbol};

use super::storage::Storage;
use super::{Defect, Read};
use crate::message::shown_path;
use crate::symbol::hash;

pub struct Archive<'a> {
    bytes: &'a [u8],
    file: ArchiveFile<'a>,
    index: Vec<ArchiveSymbol<'a>>,
    /// Positions in the index. Several may have one name.
    by_name: HashTable<u32>,
}

pub struct Member<'a>(ArchiveMember<'a>);

impl<'a> Archive<'a> {
    /// Reads the index, and no member.
    pub fn parse(bytes: &'a [u8]) -> Read<Self> {
        let file = ArchiveFile::parse(bytes)?;
        let mut index = Vec::new();
        if let Some(symbols) = file.symbols()? {
            index.reserve(symbols.size_hint().0);
            for symbol in symbols {
                index.push(symbol?);
            }
        }
        let mut by_name = HashTable::with_capacity(index.len());
        let hash_at = |&position: &u32| hash(index[position as usize].name());
        for position in 0..index.len() as u32 {
            by_name.insert_unique(hash_at(&position), position, hash_at);
        }
        Ok(Archive { bytes, file, index, by_name })
    }

    pub fn check_index(&self) -> Read<()> {
        if self.file.symbols()?.is_none() && self.file.members().next().is_some() {
            return Err(Defect::Unfit("is an archive with no index of its symbols; `ranlib` adds one".to_owned()));
        }
        Ok(())
    }

    /// Where the index lists `name`.
    pub fn positions_of(&self, name: &[u8]) -> impl Iterator<Item = usize> {
        let candidates = self.by_name.iter_hash(hash(name)).map(|&position| position as usize);
        candidates.filter(move |&position| self.index[position].name() == name)
    }

    /// All that the index lists.
    pub fn names(&self) -> impl Iterator<Item = &'a [u8]> {
        self.index.iter().map(ArchiveSymbol::name)
    }

    /// The member that the index names at `position`.
    pub fn member(&self, position: usize) -> Read<Member<'a>> {
        let offset: ArchiveOffset = self.index[position].offset();
        Ok(Member(self.file.member(offset)?))
    }

    pub fn members(&self) -> Read<Vec<Member<'a>>> {
        self.file.members().map(|member| Ok(Member(member?))).collect()
    }

    /// A thin archive holds only the paths of its members, counted from its own `folder`.
    pub fn contents(&self, member: &Member<'a>, folder: &Path, storage: &'a Storage) -> Read<&'a [u8]> {
        if !member.0.is_thin() {
            return Ok(member.0.data(self.bytes)?);
        }
        let path = folder.join(OsStr::from_bytes(member.name()));
        let missing =
            |error| Defect::Unfit(format!("stands for `{}`, which cannot be read: {error}", shown_path(&path)));
        storage.open(&path).map_err(missing)
    }
}

impl<'a> Member<'a> {
    pub fn name(&self) -> &'a [u8] {
        self.0.name()
    }

    /// Tells it from the archive's other members, which may have the same name.
    pub fn identity(&self) -> usize {
        self.0.header().map_or(0, |header| std::ptr::from_ref(header).addr())
    }
}
