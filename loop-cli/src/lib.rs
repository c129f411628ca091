//! The loop command.
