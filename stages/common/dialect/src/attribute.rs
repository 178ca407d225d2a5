//! The attributes that rcc knows, in `__attribute__((name))` and `[[name]]`.

use crate::Language;
use crate::builtin::look_up;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    AbiTag,
    Alias,
    Aligned,
    AlwaysInline,
    Cleanup,
    Common,
    Const,
    Constructor,
    Deprecated,
    Destructor,
    Format,
    GnuInline,
    InitPriority,
    MayAlias,
    Mode,
    NoCommon,
    NoDiscard,
    NoInline,
    NoStackProtector,
    NoReturn,
    NoUniqueAddress,
    NoThrow,
    Optimize,
    Packed,
    Pure,
    ReturnsTwice,
    Section,
    StandaloneDebug,
    TransparentUnion,
    Unused,
    Used,
    VectorSize,
    Visibility,
    Weak,
    WeakReference,
    /// Advice to an optimizer or a warning, which cannot change what a correct program does.
    Advice,
    /// Changes what the program does, in a way that rcc lacks.
    Missing,
}

const ADVICE: &[&str] = &[
    "access",
    "alloc_align",
    "alloc_size",
    "artificial",
    "assume_aligned",
    "cold",
    "designated_init",
    "error",
    "externally_visible",
    "fallthrough",
    "flatten",
    "format_arg",
    "gcc_struct",
    "hot",
    "leaf",
    "malloc",
    "no_icf",
    "no_instrument_function",
    "no_profile_instrument_function",
    "no_reorder",
    "no_sanitize",
    "no_sanitize_address",
    "no_sanitize_thread",
    "no_sanitize_undefined",
    "no_split_stack",
    "noclone",
    "noinit",
    "nonnull",
    "nonstring",
    "noplt",
    "retain",
    "returns_nonnull",
    "sentinel",
    "simd",
    "sysv_abi",
    "target",
    "tls_model",
    "uninitialized",
    "warn_if_not_aligned",
    "warning",
];

const MISSING: &[&str] = &[
    "copy",
    "force_align_arg_pointer",
    "ifunc",
    "interrupt",
    "ms_abi",
    "ms_struct",
    "naked",
    "no_caller_saved_registers",
    "scalar_storage_order",
    "symver",
    "target_clones",
];

const MEANINGFUL: &[(&str, Attribute)] = &[
    ("alias", Attribute::Alias),
    ("aligned", Attribute::Aligned),
    ("always_inline", Attribute::AlwaysInline),
    ("cleanup", Attribute::Cleanup),
    ("common", Attribute::Common),
    ("const", Attribute::Const),
    ("constructor", Attribute::Constructor),
    ("deprecated", Attribute::Deprecated),
    ("destructor", Attribute::Destructor),
    ("format", Attribute::Format),
    ("gnu_inline", Attribute::GnuInline),
    ("may_alias", Attribute::MayAlias),
    ("mode", Attribute::Mode),
    ("nocommon", Attribute::NoCommon),
    ("no_stack_protector", Attribute::NoStackProtector),
    ("noinline", Attribute::NoInline),
    ("noipa", Attribute::NoInline),
    ("noreturn", Attribute::NoReturn),
    ("nothrow", Attribute::NoThrow),
    ("optimize", Attribute::Optimize),
    ("packed", Attribute::Packed),
    ("pure", Attribute::Pure),
    ("returns_twice", Attribute::ReturnsTwice),
    ("section", Attribute::Section),
    ("transparent_union", Attribute::TransparentUnion),
    ("unused", Attribute::Unused),
    ("used", Attribute::Used),
    ("vector_size", Attribute::VectorSize),
    ("visibility", Attribute::Visibility),
    ("warn_unused_result", Attribute::NoDiscard),
    ("weak", Attribute::Weak),
    ("weakref", Attribute::WeakReference),
];

const ONLY_IN_CXX: &[(&str, Attribute)] = &[
    ("abi_tag", Attribute::AbiTag),
    ("init_priority", Attribute::InitPriority),
    ("standalone_debug", Attribute::StandaloneDebug),
    ("warn_unused", Attribute::Advice),
];

/// C23 6.7.13, each with the value of its `__has_c_attribute`.
const STANDARD_C: &[(&str, Attribute, u32)] = &[
    ("_Noreturn", Attribute::NoReturn, 202202),
    ("deprecated", Attribute::Deprecated, 201904),
    ("fallthrough", Attribute::Advice, 201910),
    ("maybe_unused", Attribute::Unused, 202106),
    ("nodiscard", Attribute::NoDiscard, 202003),
    ("noreturn", Attribute::NoReturn, 202202),
    ("reproducible", Attribute::Advice, 202207),
    ("unsequenced", Attribute::Advice, 202207),
];

/// [dcl.attr], each with the value of its `__has_cpp_attribute`. As in GCC, those of C++20 work in every edition.
const STANDARD_CXX: &[(&str, Attribute, u32)] = &[
    ("carries_dependency", Attribute::Advice, 200809),
    ("deprecated", Attribute::Deprecated, 201309),
    ("fallthrough", Attribute::Advice, 201603),
    ("likely", Attribute::Advice, 201803),
    ("maybe_unused", Attribute::Unused, 201603),
    ("no_unique_address", Attribute::NoUniqueAddress, 201803),
    ("nodiscard", Attribute::NoDiscard, 201907),
    ("noreturn", Attribute::NoReturn, 200809),
    ("unlikely", Attribute::Advice, 201803),
];

/// `__name__` means `name`, and is safe from macros.
pub fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

impl Attribute {
    /// Whether a program may rely on it.
    fn is_offered(self) -> bool {
        self != Attribute::Missing
    }

    /// The attribute in `__attribute__((name))`.
    pub fn gnu(name: &str, language: Language) -> Option<Attribute> {
        let name = without_underscores(name);
        look_up(MEANINGFUL, name)
            .or_else(|| ADVICE.contains(&name).then_some(Attribute::Advice))
            .or_else(|| look_up(ONLY_IN_CXX, name).filter(|_| language == Language::Cxx))
            .or_else(|| MISSING.contains(&name).then_some(Attribute::Missing))
    }

    /// The attribute in `[[name]]` or `[[prefix::name]]`, and the value of its `__has_c_attribute`.
    pub fn bracketed(prefix: Option<&str>, name: &str, language: Language) -> Option<(Attribute, u32)> {
        let name = without_underscores(name);
        let standard = if language == Language::C { STANDARD_C } else { STANDARD_CXX };
        match prefix.map(without_underscores) {
            None => standard.iter().find(|(known, ..)| *known == name).map(|&(_, attribute, since)| (attribute, since)),
            Some("gnu") => Attribute::gnu(name, language).map(|attribute| (attribute, 1)),
            Some("clang") if name == "standalone_debug" => {
                Attribute::gnu(name, language).map(|attribute| (attribute, 1))
            }
            Some(_) => None,
        }
    }
}

/// `__has_attribute(name)` and `__has_cpp_attribute(name)`, which are the same in GCC.
pub fn has_attribute(name: &str, language: Language) -> u32 {
    match has_c_attribute(name, language) {
        0 => Attribute::gnu(name, language).is_some_and(Attribute::is_offered).into(),
        since => since,
    }
}

/// `__has_c_attribute(name)`, where the name may have a prefix.
pub fn has_c_attribute(name: &str, language: Language) -> u32 {
    let (prefix, name) = name.split_once("::").map_or((None, name), |(prefix, name)| (Some(prefix), name));
    Attribute::bracketed(prefix, name, language).filter(|&(attribute, _)| attribute.is_offered()).map_or(0, |(_, n)| n)
}
