//! The native half of the Python package `the_loop`.
