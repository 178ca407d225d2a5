//! rcc
