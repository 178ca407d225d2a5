//! Phase 1: decodes the bytes of a source file.
