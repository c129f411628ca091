//! The picture of an issue is of the frame that it names.
