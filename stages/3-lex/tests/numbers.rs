//! Preprocessing numbers as constants.

use rcc_lex::number::{FloatSuffix, Integer, Length, Number, NumberError, Radix, read};

#[test]
fn integers_have_a_value_a_radix_and_a_suffix() {
    for (spelling, value, radix, length, is_unsigned) in [
        ("42", 42, Radix::Decimal, Length::Int, false),
        ("017uL", 15, Radix::Octal, Length::Long, true),
        ("0XfeLLU", 254, Radix::Hexadecimal, Length::LongLong, true),
        ("0b1'01", 5, Radix::Binary, Length::Int, false),
        ("0x1'0000000000000000", 1 << 64, Radix::Hexadecimal, Length::Int, false),
    ] {
        assert_eq!(
            read(spelling),
            Ok(Number::Integer(Integer { value, radix, length, is_unsigned, is_imaginary: false }))
        );
    }
    assert!(matches!(read("2i"), Ok(Number::Integer(Integer { is_imaginary: true, .. }))));
}

#[test]
fn floating_constants_keep_their_digits() {
    for (spelling, digits, suffix, is_imaginary) in [
        ("1.", "1.", FloatSuffix::None, false),
        ("09e+1f", "09e+1", FloatSuffix::F, false),
        (".5'5Li", ".55", FloatSuffix::L, true),
        ("0x.fp-2f64x", "0x.fp-2", FloatSuffix::F64x, false),
        ("1.0iF", "1.0", FloatSuffix::F, true),
    ] {
        let Ok(Number::Floating(floating)) = read(spelling) else { panic!("{spelling} is not floating") };
        assert_eq!((&*floating.digits, floating.suffix, floating.is_imaginary), (digits, suffix, is_imaginary));
    }
}

#[test]
fn each_fault_is_told_apart() {
    for (spelling, error) in [
        ("08", NumberError::BadDigit('8', Radix::Octal)),
        ("0b2", NumberError::BadDigit('2', Radix::Binary)),
        ("0x", NumberError::NoDigits),
        ("1e+", NumberError::NoExponentDigits),
        ("0x1.0", NumberError::NoBinaryExponent),
        ("1.2.3", NumberError::SecondPoint),
        ("0x'1", NumberError::MisplacedSeparator),
        ("1lL", NumberError::IntegerSuffix("lL".into())),
        ("1uu", NumberError::IntegerSuffix("uu".into())),
        ("1.0u", NumberError::FloatingSuffix("u".into())),
        (&"9".repeat(40), NumberError::TooLarge),
    ] {
        assert_eq!(read(spelling), Err(error), "{spelling}");
    }
}

#[test]
fn a_user_defined_literal_is_taken_apart() {
    let dialect = rcc_dialect::Dialect { standard: rcc_dialect::Standard::Cxx14, ..Default::default() };
    let split = |spelling| rcc_lex::number::split_user_suffix(spelling, dialect);
    assert_eq!(split("1'000_km"), Some(("1'000", "_km")));
    assert_eq!(split("1.5e3ms"), Some(("1.5e3", "ms")));
    assert_eq!(split("10us"), Some(("10", "us")));
    assert_eq!(split("2.0if"), Some(("2.0", "if")));
    assert_eq!(split("9999999999999999999999999999999999999999_big").map(|(_, suffix)| suffix), Some("_big"));
    assert_eq!(["10", "10ul", "1.5f", "0xf", "1_a.b"].map(split), [None; 5]);
}
