//! Phase 7: types, declarations and the typed tree.
