//! What is read is what is drawn.
