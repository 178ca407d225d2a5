//! Why a header was not found.

use std::path::{Path, PathBuf};

use rcc_diagnostics::Diagnostic;
use rcc_dialect::{Dialect, cxx20};

use super::search::{FolderKind, Place};
use super::{Delimiter, Files, Header, Start, own_headers};
use crate::kinds;

const FORWARD_SLASH: &str = "folders are separated by a forward slash here";

impl Files {
    /// The error for a header that no folder holds, with the likeliest cause.
    pub fn missing(&mut self, header: &Header, dialect: Dialect) -> Diagnostic {
        let name = header.name.to_string_lossy();
        if let Some(lack) = lacking_feature(&name) {
            return kinds::MISSING_FILE.at(header.span, format!("`{header}` is not supported: rcc has no {lack}"));
        }
        let error = kinds::MISSING_FILE.at(header.span, format!("cannot find the header `{header}`"));
        if header.span.is_none() {
            return error.help("-include asks for it");
        }
        let quoted = Header { delimiter: Delimiter::Quotes, ..header.clone() };
        if header.delimiter == Delimiter::Angles && self.finds(&quoted, Start::Usual) {
            return error
                .help("angle brackets leave out this file's own folder; quotes do not")
                .fix(header.span, quoted.to_string());
        }
        if dialect.is_cxx() && header.delimiter == Delimiter::Angles && cxx20::is_header(&name) {
            return kinds::MISSING_FILE.at(header.span, cxx20::refusal(&header.to_string()));
        }
        if let Some(cause) = foreign_header(&name, dialect) {
            return error.help(cause);
        }
        let slashed = name.replace("\\\\", "/").replace('\\', "/");
        let similar =
            self.places(header, Start::Usual).filter_map(|place| similar_file(place, Path::new(slashed.trim()))).min();
        let Some((_, similar)) = similar.filter(|(_, similar)| *similar != header.name) else {
            let error = error.help_if_any(name.contains('\\').then_some(FORWARD_SLASH));
            return error.help("check the name, or give the folder that holds it with -I");
        };
        let cause = match similar.to_string_lossy() {
            _ if name.contains('\\') => FORWARD_SLASH.to_owned(),
            found if found.to_lowercase() == name.to_lowercase() => {
                format!("capitals matter here, and the file is `{found}`")
            }
            found => format!("there is a `{found}`"),
        };
        error.help(cause).fix(header.span, Header { name: similar, ..header.clone() }.to_string())
    }
}

/// What a header is for, if it is one that GCC brings along and rcc does not.
fn lacking_feature(name: &str) -> Option<&'static str> {
    Some(match name {
        _ if name.ends_with("intrin.h") => "SIMD intrinsics",
        _ if name.starts_with("sanitizer/") => "sanitizers",
        _ if name.starts_with("objc/") => "Objective-C",
        "mm3dnow.h" | "mm_malloc.h" => "SIMD intrinsics",
        "omp.h" => "OpenMP",
        "openacc.h" | "acc_prof.h" => "OpenACC",
        "cet.h" => "control-flow protection",
        "quadmath.h" | "quadmath_weak.h" => "libquadmath",
        "unwind.h" => "stack unwinder",
        "backtrace.h" | "backtrace-supported.h" => "libbacktrace",
        "gcov.h" => "coverage counters",
        "stdfix.h" => "fixed-point types",
        "cross-stdarg.h" => "Windows calling convention",
        "varargs.h" => "variable arguments older than `<stdarg.h>`",
        "stdint-gcc.h" | "syslimits.h" => "copy of GCC's inner headers",
        _ => return None,
    })
}

fn foreign_header(name: &str, dialect: Dialect) -> Option<&'static str> {
    match name.to_lowercase().as_str() {
        "conio.h" | "windows.h" | "dos.h" | "direct.h" | "process.h" | "tchar.h" => {
            Some("it belongs to Windows, and Linux has none")
        }
        "iostream" | "string" | "vector" | "algorithm" | "cstdio" | "cstdlib" | "cstring" | "cmath"
        | "bits/stdc++.h" => Some(match dialect.is_cxx() {
            true => "it is one of the C++ library's headers, which are not installed, or -nostdinc++ hides them",
            false => "it belongs to C++, and this file is compiled as C",
        })
        .filter(|_| name.bytes().all(|byte| !byte.is_ascii_uppercase())),
        "iostream.h" | "fstream.h" | "iomanip.h" | "vector.h" | "algorithm.h" | "cmath.h" if dialect.is_cxx() => {
            Some("the names of the C++ library's headers have no `.h`")
        }
        "stdio.h" | "stdlib.h" | "string.h" if name.bytes().all(|byte| !byte.is_ascii_uppercase()) => {
            Some("the C library's headers are not installed, or -nostdinc hides them")
        }
        _ => None,
    }
}

/// A file under `place` whose path differs from `wanted` only in capitals and one slip, after the number of slips.
fn similar_file(place: Place<'_>, wanted: &Path) -> Option<(usize, PathBuf)> {
    let (mut found, mut slips) = (PathBuf::new(), 0);
    for component in wanted {
        let folder = Path::new(".").join(place.folder).join(&found);
        if folder.join(component).exists() {
            found.push(component);
            continue;
        }
        let entries: Vec<String> = match place.kind {
            FolderKind::Own => own_headers::names().map(String::from).collect(),
            _ => folder.read_dir().ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect(),
        };
        let component = component.to_string_lossy().to_lowercase();
        let (distance, entry) =
            entries.into_iter().map(|entry| (strsim::osa_distance(&entry.to_lowercase(), &component), entry)).min()?;
        slips += distance;
        found.push(entry);
    }
    // One slip in a very short name makes it another name.
    let allowed = usize::from(wanted.as_os_str().len() > "abc.h".len());
    (slips <= allowed).then_some((slips, found))
}
