//! Verdicts that change while nothing else does.
