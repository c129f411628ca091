//! What the exact language promises.

mod generate;
mod released;
mod round_trip;
