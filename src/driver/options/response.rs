//! Response files: `@FILE` stands for the words in it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use crate::error::{Error, Result};

/// A file that names itself ends at one of these.
const MOST_FILES: usize = 2000;
const MOST_BYTES: u64 = 64 << 20;

/// What follows `--` is a program's, and stays as it is.
pub fn expanded(words: impl Iterator<Item = OsString>) -> Result<Vec<OsString>> {
    let mut waiting: Vec<_> = words.collect();
    waiting.reverse();
    let (mut done, mut files, mut room) = (Vec::new(), 0, MOST_BYTES);
    while let Some(word) = waiting.pop_if(|word| word != "--") {
        let Some(path) = word.as_bytes().strip_prefix(b"@").map(|name| Path::new(OsStr::from_bytes(name))) else {
            done.push(word);
            continue;
        };
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(room).read_to_end(&mut bytes));
        (files, room) =
            (files + 1, room - read.map_err(|cause| Error::io("read the response file", path, cause))? as u64);
        if files > MOST_FILES || room == 0 {
            let name = path.display();
            return Err(Error::new(format!(
                "`{name}` takes the response files past the limit of {MOST_FILES} files or 64 MiB"
            )));
        }
        let words =
            words_in(&bytes).map_err(|flaw| Error::new(format!("the response file `{}` {flaw}", path.display())))?;
        waiting.extend(words.into_iter().rev());
    }
    Ok(done.into_iter().chain(waiting.into_iter().rev()).collect())
}

/// GCC's rules, which are not the shell's: there are no comments, and a backslash works inside any quotes.
fn words_in(text: &[u8]) -> std::result::Result<Vec<OsString>, &'static str> {
    let mut bytes = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).iter().copied();
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    while let Some(byte) = bytes.next() {
        match byte {
            0 => return Err("has a zero byte, as text in UTF-16 does; save it as UTF-8"),
            b'\\' => word.get_or_insert_default().extend(bytes.next()),
            _ if quote == Some(byte) => quote = None,
            b'"' | b'\'' if quote.is_none() => (quote, word) = (Some(byte), word.or(Some(Vec::new()))),
            _ if byte.is_ascii_whitespace() && quote.is_none() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    match quote {
        Some(_) => Err("has a quotation that does not end"),
        None => Ok(words.into_iter().chain(word).map(OsString::from_vec).collect()),
    }
}
