//! Phase 6: joins adjacent string literals.
