//! Links small objects that are written out byte by byte, and runs or inspects the result.

mod archives;
mod bad_input;
mod desk;
mod inputs;
mod sections;
mod shared_libraries;
mod symbols;
mod threads;
mod views;
