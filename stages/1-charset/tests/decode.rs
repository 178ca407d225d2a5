//! Files as editors save them.

use rcc_charset::{BinaryFile, Charset, Decoding, LineEnds, Trigraphs, decode};

fn read(bytes: &[u8]) -> (String, Decoding) {
    decode(bytes.to_vec(), Charset::default(), Trigraphs::Kept).unwrap()
}

#[test]
fn every_kind_of_line_end_becomes_a_newline() {
    let (text, decoding) = read(b"a\r\nb\rc\n\r\r\n");
    assert_eq!(text, "a\nb\nc\n\n\n");
    assert_eq!(decoding.line_ends, LineEnds { crlf: 2, cr: 2 });
}

#[test]
fn a_byte_order_mark_chooses_the_encoding_and_is_dropped() {
    for bytes in [&b"\xef\xbb\xbfh\xc3\xa9"[..], b"\xff\xfeh\0\xe9\0", b"\xfe\xff\0h\0\xe9"] {
        let (text, decoding) = read(bytes);
        assert_eq!(text, "hé");
        assert!(decoding.has_byte_order_mark);
    }
}

#[test]
fn a_named_charset_is_used() {
    let gbk = Charset::from_label("GBK").unwrap();
    assert_eq!(decode(b"\xca\xc0".to_vec(), gbk, Trigraphs::Kept).unwrap().0, "世");
    assert_eq!(Charset::from_label("klingon"), None);
}

#[test]
fn invalid_bytes_are_replaced_and_noted() {
    let (text, decoding) = read(b"d\xe9j");
    assert_eq!((text.as_str(), decoding.has_invalid_bytes), ("d\u{fffd}j", true));
    assert!(!read("\u{fffd}".as_bytes()).1.has_invalid_bytes);
}

#[test]
fn ctrl_z_is_dropped_only_at_the_end() {
    assert_eq!(read(b"a\r\n\x1a\x1a\r\n").0, "a\n");
    assert_eq!(read(b"a\x1ab").0, "a\x1ab");
}

#[test]
fn null_bytes_are_not_text() {
    assert_eq!(decode(b"\x7fELF\0".to_vec(), Charset::default(), Trigraphs::Kept), Err(BinaryFile));
}

#[test]
fn trigraphs_are_replaced_on_request() {
    let (text, decoding) = decode(b"??=x ???< ??x ??".to_vec(), Charset::default(), Trigraphs::Replaced).unwrap();
    assert_eq!((text.as_str(), decoding.trigraphs), ("#x ?{ ??x ??", vec![0, 4]));
    assert_eq!(read(b"??=").0, "??=");
}
