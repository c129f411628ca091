//! HTML files and folders, which Loop serves itself.
