//! Reads the text in a stream of pictures.
//!
//! Lines are found from edges, anew only where tiles changed. Each is cut out as dark ink on white
//! at one height, and only one that looks like none before it goes to an [`Engine`].

mod area;
mod choice;
mod crop;
mod edges;
mod engine;
mod ground;
mod layout;
mod lines;
mod marks;
mod memory;
mod models;
mod paddle;
mod raster;
mod reader;
mod slant;
mod spot;
mod tesseract;

pub(crate) use self::choice::{engine, try_engines};
pub(crate) use self::engine::Engine;
pub(crate) use self::lines::{PictureText, TextLine};
pub(crate) use self::models::fetch as fetch_models;
pub(crate) use self::raster::Raster;
pub(crate) use self::reader::{TextReader, reading_size};
