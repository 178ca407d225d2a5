//! Phase 9: the linker.
