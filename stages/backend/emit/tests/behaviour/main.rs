//! Builds IR, turns it into an object file, loads that into this process and runs it.

mod arithmetic;
mod calls;
mod control;
mod floats;
mod layout;
mod program;
mod random;
