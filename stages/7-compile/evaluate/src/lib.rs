//! Phase 7: constant evaluation.
