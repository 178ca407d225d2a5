//! The macros that only C++ has. libstdc++ chooses most of its code by them.

use std::collections::BTreeMap;

use rcc_dialect::Dialect;
use rcc_dialect::Standard::{self, Cxx11, Cxx14, Cxx17, Cxx98};

use super::Definitions;

/// What follows `__cpp_` in the macros that each edition adds or raises, with the date of the feature's paper.
const FEATURES: &[(Standard, &[(&str, u32)])] = &[
    (Cxx98, &[("binary_literals", 201304), ("hex_float", 201603), ("threadsafe_static_init", 200806)]),
    (
        Cxx11,
        &[
            ("alias_templates", 200704),
            ("attributes", 200809),
            ("constexpr", 200704),
            ("decltype", 200707),
            ("delegating_constructors", 200604),
            ("inheriting_constructors", 201511),
            ("initializer_lists", 200806),
            ("lambdas", 200907),
            ("nsdmi", 200809),
            ("range_based_for", 200907),
            ("raw_strings", 200710),
            ("ref_qualifiers", 200710),
            ("rvalue_reference", 200610),
            ("rvalue_references", 200610),
            ("static_assert", 200410),
            ("unicode_characters", 200704),
            ("unicode_literals", 200710),
            ("user_defined_literals", 200809),
            ("variadic_templates", 200704),
        ],
    ),
    (
        Cxx14,
        &[
            ("aggregate_nsdmi", 201304),
            ("constexpr", 201304),
            ("decltype_auto", 201304),
            ("digit_separators", 201309),
            ("generic_lambdas", 201304),
            ("init_captures", 201304),
            ("return_type_deduction", 201304),
            ("sized_deallocation", 201309),
            ("variable_templates", 201304),
        ],
    ),
    (
        Cxx17,
        &[
            ("aggregate_bases", 201603),
            ("aligned_new", 201606),
            ("capture_star_this", 201603),
            ("constexpr", 201603),
            ("deduction_guides", 201703),
            ("enumerator_attributes", 201411),
            ("fold_expressions", 201603),
            ("guaranteed_copy_elision", 201606),
            ("if_constexpr", 201606),
            ("inline_variables", 201606),
            ("namespace_attributes", 201411),
            ("nested_namespace_definitions", 201411),
            ("noexcept_function_type", 201510),
            ("nontype_template_args", 201411),
            ("nontype_template_parameter_auto", 201606),
            ("range_based_for", 201603),
            ("static_assert", 201411),
            ("structured_bindings", 201606),
            ("template_auto", 201606),
            ("template_template_args", 201611),
            ("unicode_characters", 201411),
            ("variadic_using", 201611),
        ],
    ),
];

pub(super) fn define(out: &mut Definitions, dialect: Dialect) {
    out.add_chosen(&[
        ("__GNUG__ 12", true),
        ("__GXX_WEAK__ 1", true),
        ("__DEPRECATED 1", true),
        // libstdc++ needs all that glibc has.
        ("_GNU_SOURCE 1", true),
        ("__EXCEPTIONS 1", dialect.has_exceptions()),
        ("__cpp_exceptions 199711L", dialect.has_exceptions()),
        ("__GXX_RTTI 1", dialect.has_rtti()),
        ("__cpp_rtti 199711L", dialect.has_rtti()),
        ("__cpp_runtime_arrays 198712L", dialect.is_gnu()),
        ("__GLIBCXX_TYPE_INT_N_0 __int128", dialect.is_gnu()),
        ("__GLIBCXX_BITSIZE_INT_N_0 128", dialect.is_gnu()),
        ("__GXX_EXPERIMENTAL_CXX0X__ 1", dialect.has(Cxx11)),
        ("__STDCPP_THREADS__ 1", dialect.has(Cxx11)),
        ("__STDCPP_DEFAULT_NEW_ALIGNMENT__ 16", dialect.has(Cxx17)),
    ]);
    let editions = FEATURES.iter().filter(|&&(edition, _)| dialect.has(edition));
    let mut latest = BTreeMap::new();
    latest.extend(editions.flat_map(|&(_, features)| features.iter().copied()));
    for (feature, date) in latest {
        out.add(format_args!("__cpp_{feature} {date}L"));
    }
}
