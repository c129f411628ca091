//! Compares the issues of Loop's iterations.
