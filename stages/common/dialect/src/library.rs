//! The types of the C library's functions, for `__builtin_NAME` and for calls with no declaration in sight.

use crate::builtin::look_up;
use crate::{Dialect, FloatKind, Library, Standard};

/// The types that appear in the library's signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibraryType {
    Void,
    Int,
    Long,
    LongLong,
    LongDouble,
    Size,
    /// `void *`, which also stands for `FILE *` and `va_list`.
    Memory,
    ConstMemory,
    Text,
    ConstText,
    IntPointer,
    /// The floating type that the function's suffix selects.
    Real,
    RealPointer,
    Complex,
    /// `...`
    More,
}

/// What follows the name of a function that has one version for each floating type.
pub(crate) const FLOAT_SUFFIXES: &[(&str, FloatKind)] = &[
    ("", FloatKind::Double),
    ("f", FloatKind::Float),
    ("l", FloatKind::LongDouble),
    ("f32", FloatKind::Float32),
    ("f32x", FloatKind::Float32x),
    ("f64", FloatKind::Float64),
    ("f64x", FloatKind::Float64x),
    ("f128", FloatKind::Float128),
    ("q", FloatKind::Float128),
];

/// Who added a function to the library. Before that, a program may use the name for something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Author {
    C89,
    C99,
    Gnu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LibraryFunction {
    /// The header that declares it.
    pub header: &'static str,
    pub result: LibraryType,
    pub parameters: &'static [LibraryType],
    /// What [`LibraryType::Real`] stands for.
    pub real: FloatKind,
    author: Author,
}

/// Some functions' author, their names, their result and their parameters.
type Family = (Author, &'static str, LibraryType, &'static [LibraryType]);

use Author::*;
use LibraryType::*;

const STRING: &[Family] = &[
    (C89, "memcpy memmove", Memory, &[Memory, ConstMemory, Size]),
    (Gnu, "mempcpy", Memory, &[Memory, ConstMemory, Size]),
    (C89, "memset", Memory, &[Memory, Int, Size]),
    (C89, "memchr", Memory, &[ConstMemory, Int, Size]),
    (C89, "memcmp", Int, &[ConstMemory, ConstMemory, Size]),
    (Gnu, "bcmp", Int, &[ConstMemory, ConstMemory, Size]),
    (Gnu, "bcopy", Void, &[ConstMemory, Memory, Size]),
    (Gnu, "bzero", Void, &[Memory, Size]),
    (C89, "strcpy strcat", Text, &[Text, ConstText]),
    (Gnu, "stpcpy", Text, &[Text, ConstText]),
    (C89, "strncpy strncat", Text, &[Text, ConstText, Size]),
    (Gnu, "stpncpy", Text, &[Text, ConstText, Size]),
    (C89, "strcmp", Int, &[ConstText, ConstText]),
    (Gnu, "strcasecmp", Int, &[ConstText, ConstText]),
    (C89, "strncmp", Int, &[ConstText, ConstText, Size]),
    (Gnu, "strncasecmp", Int, &[ConstText, ConstText, Size]),
    (C89, "strchr strrchr", Text, &[ConstText, Int]),
    (Gnu, "index rindex", Text, &[ConstText, Int]),
    (C89, "strstr strpbrk", Text, &[ConstText, ConstText]),
    (C89, "strspn strcspn", Size, &[ConstText, ConstText]),
    (C89, "strlen", Size, &[ConstText]),
    (Gnu, "strnlen", Size, &[ConstText, Size]),
    (Gnu, "strdup", Text, &[ConstText]),
    (Gnu, "strndup", Text, &[ConstText, Size]),
    (Gnu, "__memcpy_chk __memmove_chk __mempcpy_chk", Memory, &[Memory, ConstMemory, Size, Size]),
    (Gnu, "__memset_chk", Memory, &[Memory, Int, Size, Size]),
    (Gnu, "__strcpy_chk __stpcpy_chk __strcat_chk", Text, &[Text, ConstText, Size]),
    (Gnu, "__strncpy_chk __stpncpy_chk __strncat_chk", Text, &[Text, ConstText, Size, Size]),
];

const STDLIB: &[Family] = &[
    (C89, "abort", Void, &[]),
    (C89, "exit", Void, &[Int]),
    (C99, "_Exit", Void, &[Int]),
    (Gnu, "_exit", Void, &[Int]),
    (C89, "malloc", Memory, &[Size]),
    (Gnu, "alloca", Memory, &[Size]),
    (C89, "calloc", Memory, &[Size, Size]),
    (Gnu, "aligned_alloc", Memory, &[Size, Size]),
    (C89, "realloc", Memory, &[Memory, Size]),
    (C89, "free", Void, &[Memory]),
    (C89, "abs", Int, &[Int]),
    (C89, "labs", Long, &[Long]),
    (C99, "llabs", LongLong, &[LongLong]),
];

const STDIO: &[Family] = &[
    (C89, "printf scanf", Int, &[ConstText, More]),
    (C89, "fprintf fscanf", Int, &[Memory, ConstText, More]),
    (C89, "sprintf", Int, &[Text, ConstText, More]),
    (C89, "sscanf", Int, &[ConstText, ConstText, More]),
    (C99, "snprintf", Int, &[Text, Size, ConstText, More]),
    (C89, "vprintf", Int, &[ConstText, Memory]),
    (C89, "vfprintf", Int, &[Memory, ConstText, Memory]),
    (C89, "vsprintf", Int, &[Text, ConstText, Memory]),
    (C99, "vsnprintf", Int, &[Text, Size, ConstText, Memory]),
    (C89, "puts", Int, &[ConstText]),
    (C89, "putchar", Int, &[Int]),
    (C89, "fputs", Int, &[ConstText, Memory]),
    (C89, "fputc putc", Int, &[Int, Memory]),
    (C89, "fwrite", Size, &[ConstMemory, Size, Size, Memory]),
    (C89, "fclose", Int, &[Memory]),
    (Gnu, "__sprintf_chk", Int, &[Text, Int, Size, ConstText, More]),
    (Gnu, "__snprintf_chk", Int, &[Text, Size, Int, Size, ConstText, More]),
    (Gnu, "__vsprintf_chk", Int, &[Text, Int, Size, ConstText, Memory]),
    (Gnu, "__vsnprintf_chk", Int, &[Text, Size, Int, Size, ConstText, Memory]),
];

const CTYPE: &[Family] = &[
    (C89, "isalnum isalpha iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit", Int, &[Int]),
    (C99, "isblank", Int, &[Int]),
    (C89, "tolower toupper", Int, &[Int]),
];

const MATH: &[Family] = &[
    (C89, "acos asin atan cos sin tan cosh sinh tanh", Real, &[Real]),
    (C99, "acosh asinh atanh erf erfc lgamma tgamma", Real, &[Real]),
    (C89, "exp log log10 sqrt fabs", Real, &[Real]),
    (C99, "exp2 expm1 log1p log2 logb cbrt", Real, &[Real]),
    (Gnu, "exp10", Real, &[Real]),
    (C89, "ceil floor", Real, &[Real]),
    (C99, "nearbyint rint round trunc", Real, &[Real]),
    (C89, "atan2 fmod pow", Real, &[Real, Real]),
    (C99, "copysign fdim fmax fmin hypot nextafter remainder", Real, &[Real, Real]),
    (C99, "nexttoward", Real, &[Real, LongDouble]),
    (C99, "fma", Real, &[Real, Real, Real]),
    (C89, "frexp", Real, &[Real, IntPointer]),
    (C99, "remquo", Real, &[Real, Real, IntPointer]),
    (C89, "modf", Real, &[Real, RealPointer]),
    (C89, "ldexp", Real, &[Real, Int]),
    (Gnu, "powi", Real, &[Real, Int]),
    (C99, "scalbn", Real, &[Real, Int]),
    (C99, "scalbln", Real, &[Real, Long]),
    (C99, "ilogb", Int, &[Real]),
    (C99, "lrint lround", Long, &[Real]),
    (C99, "llrint llround", LongLong, &[Real]),
];

const COMPLEX: &[Family] = &[
    (C99, "cabs carg cimag creal", Real, &[Complex]),
    (C99, "cacos casin catan ccos csin ctan cacosh casinh catanh ccosh csinh ctanh", Complex, &[Complex]),
    (C99, "cexp clog conj cproj csqrt", Complex, &[Complex]),
    (C99, "cpow", Complex, &[Complex, Complex]),
];

/// The suffixes of functions that have only one version.
const NO_SUFFIX: &[(&str, FloatKind)] = &[("", FloatKind::Double)];

type Header = (&'static str, &'static [Family], &'static [(&'static str, FloatKind)]);

const HEADERS: &[Header] = &[
    ("string.h", STRING, NO_SUFFIX),
    ("stdlib.h", STDLIB, NO_SUFFIX),
    ("stdio.h", STDIO, NO_SUFFIX),
    ("ctype.h", CTYPE, NO_SUFFIX),
    ("math.h", MATH, FLOAT_SUFFIXES),
    ("complex.h", COMPLEX, FLOAT_SUFFIXES),
];

impl LibraryFunction {
    pub fn find(name: &str) -> Option<LibraryFunction> {
        HEADERS.iter().find_map(|&(header, families, suffixes)| {
            families.iter().find_map(|&(author, stems, result, parameters)| {
                let real = stems.split(' ').find_map(|stem| look_up(suffixes, name.strip_prefix(stem)?))?;
                let author = author.max(match real {
                    FloatKind::Double => C89,
                    FloatKind::Float | FloatKind::LongDouble => C99,
                    _ => Gnu,
                });
                Some(LibraryFunction { header, result, parameters, real, author })
            })
        })
    }

    /// The function that `name` must be, if it has external linkage in a program of this dialect (C17 7.1.3).
    pub fn reserved(name: &str, dialect: Dialect) -> Option<LibraryFunction> {
        let newest = match dialect.standard {
            _ if dialect.is_gnu() => Gnu,
            Standard::C89 => C89,
            _ => C99,
        };
        LibraryFunction::find(name).filter(|function| function.author <= newest && dialect.library == Library::Standard)
    }
}
