//! The ways to reach a thread-local variable, each in the psABI's own instructions.

use object::{SectionKind, elf};

use crate::desk::{Desk, assert_mentions};
use crate::inputs::{Object, Piece, bytes, call, field, load, relative};

/// `x` is neither first nor last in a block whose size is no multiple of its alignment.
fn reading_x(body: &[Piece]) -> Desk {
    let variable =
        |object: Object, name, value| object.define(".tdata", SectionKind::Tls, name, &[bytes(&[value, 0, 0, 0])]);
    let variables = variable(variable(Object::new(), "first", 1), "x", 42).thread_zeros("last", 3, 64);
    let desk = Desk::new().object("x.o", variables).object("main.o", Object::new().function("main", body));
    desk.switch(rcc_link::Switch::NoAsNeeded).libc().library(":ld-linux-x86-64.so.2")
}

/// `mov %fs:(%rax), %eax`
fn load_at_offset() -> Piece {
    bytes(&[0x64, 0x8b, 0x00])
}

#[test]
fn local_exec() {
    assert_eq!(reading_x(&[field(&[0x64, 0x8b, 0x04, 0x25], elf::R_X86_64_TPOFF32, "x", 0)]).exit_status(), 42);
}

#[test]
fn initial_exec() {
    let offset = relative(&[0x48, 0x8b, 0x05], elf::R_X86_64_GOTTPOFF, "x");
    assert_eq!(reading_x(&[offset, load_at_offset()]).exit_status(), 42);
}

#[test]
fn general_dynamic() {
    let argument = relative(&[0x66, 0x48, 0x8d, 0x3d], elf::R_X86_64_TLSGD, "x");
    let body = [argument, bytes(&[0x66, 0x66, 0x48]), call("__tls_get_addr"), bytes(&[0x8b, 0x00])];
    assert_eq!(reading_x(&body).exit_status(), 42);
}

#[test]
fn local_dynamic() {
    let argument = relative(&[0x48, 0x8d, 0x3d], elf::R_X86_64_TLSLD, "x");
    let body = [argument, call("__tls_get_addr"), field(&[0x8b, 0x80], elf::R_X86_64_DTPOFF32, "x", 0)];
    assert_eq!(reading_x(&body).exit_status(), 42);
}

#[test]
fn descriptor() {
    let descriptor = relative(&[0x48, 0x8d, 0x05], elf::R_X86_64_GOTPC32_TLSDESC, "x");
    assert_eq!(reading_x(&[descriptor, bytes(&[0xff, 0x10]), load_at_offset()]).exit_status(), 42);
}

#[test]
fn an_ordinary_load_of_a_thread_local_is_an_error() {
    assert_mentions(&reading_x(&[load("x")]).errors(), "disagree on whether `x` is thread-local");
}
