//! Keeping a copy of a source map up to date. A map only ever grows.

use super::{Expansion, File, FileId, LineMark, SourceMap};
use crate::{Name, Pos};

/// How large a map was at some time.
#[derive(Clone, Copy, Debug)]
pub struct MapSize {
    files: usize,
    expansions: usize,
    marks: usize,
}

#[derive(Debug, Default)]
pub struct Additions {
    files: Vec<File>,
    expansions: Vec<Expansion>,
    marks: Vec<(FileId, LineMark)>,
    next_in_file: Pos,
    next_in_expansion: Pos,
}

impl SourceMap {
    pub fn size(&self) -> MapSize {
        MapSize { files: self.files.len(), expansions: self.expansions.len(), marks: self.marks.len() }
    }

    pub fn added_since(&self, then: MapSize) -> Additions {
        let unmarked = |file: &File| File { line_marks: Vec::new(), ..file.clone() };
        let mark = |&(file, index): &(FileId, usize)| (file, self[file].line_marks[index].clone());
        Additions {
            files: self.files.rows()[then.files..].iter().map(unmarked).collect(),
            expansions: self.expansions[then.expansions..].to_vec(),
            marks: self.marks[then.marks..].iter().map(mark).collect(),
            next_in_file: self.next_in_file,
            next_in_expansion: self.next_in_expansion,
        }
    }

    /// `rename` gives this map's name for each macro of the other.
    pub fn adopt(&mut self, additions: Additions, rename: impl Fn(Name) -> Name) {
        for file in additions.files {
            self.files.push(file);
        }
        self.expansions.extend(additions.expansions.into_iter().map(|it| Expansion { name: rename(it.name), ..it }));
        additions.marks.into_iter().for_each(|(file, mark)| self.add_line_mark(file, mark));
        (self.next_in_file, self.next_in_expansion) = (additions.next_in_file, additions.next_in_expansion);
    }
}
