//! Phase 3: splits text into preprocessing tokens.
