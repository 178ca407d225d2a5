//! Phase 5: encodes character constants and string literals.
