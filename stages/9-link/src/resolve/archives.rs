//! Which members an archive gives: those that define what is undefined, and those that these need in turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use object::elf;

use super::Resolver;
use super::history::Visit;
use crate::input::archive::Member;
use crate::input::identify;
use crate::input::relocatable::{Entry, Home, Relocatable};
use crate::message::{Fallible, shown};
use crate::program::{ArchiveId, InputArchive, Object};
use crate::symbol::{Definition, SymbolId};

impl<'a> Resolver<'a> {
    /// Takes the members in the order that reading the index over and over, until a round takes nothing, would.
    /// A queue of (round, position in the index) gives that order without the rereading.
    pub(super) fn search_archive(&mut self, archive: ArchiveId) -> Fallible<()> {
        self.begin_archive(archive);
        let InputArchive { file, contents } = &self.program.archives[archive];
        contents.check_index().map_err(|defect| defect.in_file(&file.name()))?;
        let mut queue = BinaryHeap::new();
        let (mut looked_up, mut round, mut reached) = (0, 0_u32, 0);
        loop {
            let InputArchive { file, contents } = &self.program.archives[archive];
            for &symbol in &self.pending[looked_up..] {
                for position in contents.positions_of(self.program.symbols[symbol].name) {
                    queue.push(Reverse((if position < reached { round + 1 } else { round }, position, symbol)));
                }
            }
            looked_up = self.pending.len();
            let Some(Reverse((next_round, position, symbol))) = queue.pop() else { return Ok(()) };
            (round, reached) = (next_round, position);
            let member = contents.member(position).map_err(|defect| defect.in_file(&file.name()))?;
            if self.would_help(archive, &member, symbol)? {
                self.take_member(archive, &member, Some(symbol))?;
            }
        }
    }

    pub(super) fn take_whole_archive(&mut self, archive: ArchiveId) -> Fallible<()> {
        self.begin_archive(archive);
        let InputArchive { file, contents } = &self.program.archives[archive];
        let members = contents.members().map_err(|defect| defect.in_file(&file.name()))?;
        members.iter().try_for_each(|member| self.take_member(archive, member, None))
    }

    fn begin_archive(&mut self, archive: ArchiveId) {
        let file = &self.program.archives[archive].file;
        self.history.begin(Visit::Archive, file.owner, || file.name());
    }

    /// A common symbol takes a member only for a real definition of a variable.
    fn would_help(&self, archive: ArchiveId, member: &Member<'a>, id: SymbolId) -> Fallible<bool> {
        let symbol = &self.program.symbols[id];
        let Definition::Common { .. } = symbol.definition else { return Ok(symbol.is_undefined()) };
        let is_real = |entry: Entry| {
            let is_variable = matches!(entry.home, Home::Section { .. }) && entry.kind != elf::STT_FUNC;
            entry.name == symbol.name && entry.binding == elf::STB_GLOBAL && is_variable
        };
        let (object, bytes) = self.open_member(archive, member)?;
        let file = identify(bytes).and_then(|_| Relocatable::parse(bytes));
        Ok(file.map_err(|defect| defect.in_file(&object.name))?.symbols().flatten().any(is_real))
    }

    fn take_member(&mut self, archive: ArchiveId, member: &Member<'a>, reason: Option<SymbolId>) -> Fallible<()> {
        if self.members_taken.insert(member.identity()) {
            let (object, bytes) = self.open_member(archive, member)?;
            self.history.depth += 1;
            self.add_object(object, bytes, |object| Visit::Member(object, reason))?;
            self.history.depth -= 1;
        }
        Ok(())
    }

    fn open_member(&self, archive: ArchiveId, member: &Member<'a>) -> Fallible<(Object<'a>, &'a [u8])> {
        let InputArchive { file, contents } = &self.program.archives[archive];
        let name = format!("{}({})", file.name(), shown(member.name()));
        let bytes = contents.contents(member, file.folder(), self.storage).map_err(|defect| defect.in_file(&name))?;
        let names_it = |hidden: &String| hidden == "ALL" || file.path.file_name() == Some(hidden.as_ref());
        Ok((
            Object { is_hidden: self.options.hidden_archives.iter().any(names_it), ..Object::new(name, file.owner) },
            bytes,
        ))
    }
}
