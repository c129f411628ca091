//! The text that has been read from a picture.

/// A line of text in a picture.
#[derive(Debug, Clone, PartialEq, bincode::Encode, bincode::Decode)]
pub(crate) struct TextLine {
    pub(crate) text: String,
    pub(crate) confidence: f32,
    /// Its left, top, width and height, as fractions of the picture's width and height.
    pub(crate) place: [f32; 4],
}

/// The text of one picture.
#[derive(Debug, Clone, Default, bincode::Encode, bincode::Decode)]
pub(crate) struct PictureText {
    pub(crate) t: f64,
    /// In reading order, or `None` if they are those of the picture before.
    pub(crate) lines: Option<Vec<TextLine>>,
}
