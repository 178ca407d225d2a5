//! What C++20 added, so that it can be refused by name. In the editions that rcc has, these are ordinary names.

const KEYWORDS: &str = "char8_t concept consteval constinit co_await co_return co_yield requires";

const HEADERS: &str = "barrier bit compare concepts coroutine format latch numbers ranges semaphore source_location \
    span stop_token syncstream";

/// The commonest new names in `std`, by header.
const LIBRARY_NAMES: &[(&str, &str)] = &[
    ("algorithm", "shift_left shift_right"),
    ("array", "to_array"),
    ("atomic", "atomic_ref"),
    ("barrier", "barrier"),
    ("bit", "bit_cast bit_ceil bit_floor bit_width countl_zero countr_zero endian has_single_bit popcount rotl rotr"),
    ("cmath", "lerp"),
    ("compare", "compare_three_way partial_ordering strong_ordering weak_ordering"),
    ("concepts", "convertible_to copyable derived_from equality_comparable floating_point integral invocable"),
    ("concepts", "movable predicate regular same_as signed_integral totally_ordered unsigned_integral"),
    ("coroutine", "coroutine_handle suspend_always suspend_never"),
    ("format", "format format_to formatter make_format_args vformat"),
    ("functional", "bind_front identity"),
    ("iterator", "ssize"),
    ("latch", "latch"),
    ("memory", "construct_at to_address"),
    ("numbers", "numbers"),
    ("numeric", "midpoint"),
    ("ranges", "ranges views"),
    ("semaphore", "binary_semaphore counting_semaphore"),
    ("source_location", "source_location"),
    ("span", "span as_bytes dynamic_extent"),
    ("stop_token", "stop_source stop_token"),
    ("string", "u8string"),
    ("syncstream", "osyncstream"),
    ("thread", "jthread"),
    ("type_traits", "is_constant_evaluated remove_cvref remove_cvref_t type_identity type_identity_t"),
    ("utility", "cmp_equal cmp_greater cmp_less in_range"),
    ("vector", "erase erase_if"),
];

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

pub fn is_keyword(word: &str) -> bool {
    lists(KEYWORDS, word)
}

pub fn is_header(name: &str) -> bool {
    lists(HEADERS, name)
}

/// The header that declares `std::name`, if that came with C++20.
pub fn header_of(name: &str) -> Option<&'static str> {
    LIBRARY_NAMES.iter().find(|it| lists(it.1, name)).map(|it| it.0)
}

pub fn refusal(feature: &str) -> String {
    format!("`{feature}` is C++20, which is not supported")
}
