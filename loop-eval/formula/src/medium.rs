//! What a recording is of.

/// It decides what names and words are taken to mean: "the title" is an element of a page, and a
/// line of text in a clip.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Medium {
    /// A page, or whatever is not known.
    #[default]
    Page,
    /// A game in a page, a window or the screen.
    Game,
    /// A video or an image.
    Clip,
}
