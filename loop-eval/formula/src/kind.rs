//! The kinds of thing that Loop can recognise on a page, and the nouns for them.

/// A kind of thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Button,
    Link,
    Field,
    Checkbox,
    Radio,
    Dropdown,
    Option,
    Slider,
    Tab,
    Form,
    Heading,
    Label,
    Image,
    Icon,
    Canvas,
    Video,
    Iframe,
    List,
    Item,
    Table,
    Row,
    Column,
    Cell,
    Card,
    Dialog,
    Menu,
    Tooltip,
    /// Anything that tells the user something: a toast, an alert, a banner or an inline message.
    /// "An error" is a message with [`Tone::Error`].
    Message,
    Toast,
    Banner,
    Badge,
    Spinner,
    ProgressBar,
    Header,
    Footer,
    Sidebar,
    Navigation,
    /// A part of the page that only its name identifies: "the billing section", "the settings page".
    Section,
}

/// Each kind's nouns, in the singular; the first is the canonical one.
pub const KIND_NOUNS: &[(Kind, &[&str])] = &[
    (Kind::Button, &["button", "btn", "cta"]),
    (Kind::Link, &["link", "hyperlink"]),
    (
        Kind::Field,
        &[
            "field",
            "input",
            "input field",
            "input box",
            "text field",
            "text box",
            "textbox",
            "text input",
            "textarea",
            "text area",
            "form field",
        ],
    ),
    (Kind::Checkbox, &["checkbox", "check box", "tick box", "toggle", "switch"]),
    (Kind::Radio, &["radio button", "radio"]),
    (
        Kind::Dropdown,
        &["dropdown", "drop-down", "drop down", "select", "select box", "combobox", "picker"],
    ),
    (Kind::Option, &["option"]),
    (Kind::Slider, &["slider"]),
    (Kind::Tab, &["tab"]),
    (Kind::Form, &["form"]),
    (Kind::Heading, &["heading", "headline", "h1"]),
    (Kind::Label, &["label", "caption"]),
    (Kind::Image, &["image", "photo", "img", "thumbnail"]),
    (Kind::Icon, &["icon"]),
    (Kind::Canvas, &["canvas"]),
    (Kind::Video, &["video player"]),
    (Kind::Iframe, &["iframe", "embed"]),
    (Kind::List, &["list", "listing", "feed"]),
    (Kind::Item, &["item", "list item", "line item", "entry", "element"]),
    (Kind::Table, &["table", "grid"]),
    (Kind::Row, &["row", "table row", "line"]),
    (Kind::Column, &["column", "lane"]),
    (Kind::Cell, &["cell"]),
    (Kind::Card, &["card", "tile"]),
    (
        Kind::Dialog,
        &[
            "dialog",
            "modal",
            "modal dialog",
            "dialog box",
            "dialogue",
            "popup",
            "pop-up",
            "modal window",
            "lightbox",
        ],
    ),
    (Kind::Menu, &["menu", "dropdown menu", "context menu"]),
    (Kind::Tooltip, &["tooltip", "popover"]),
    (Kind::Message, &["message", "alert", "notice", "msg", "alert box"]),
    (
        Kind::Toast,
        &[
            "toast",
            "notification",
            "snackbar",
            "toast message",
            "toast notification",
            "flash message",
        ],
    ),
    (Kind::Banner, &["banner"]),
    (Kind::Badge, &["badge", "chip", "pill"]),
    (
        Kind::Spinner,
        &[
            "spinner",
            "loader",
            "loading spinner",
            "loading indicator",
            "loading state",
            "loading animation",
            "loading icon",
            "loading screen",
            "loading overlay",
            "loading skeleton",
            "skeleton",
            "skeleton loader",
            "throbber",
            "busy indicator",
        ],
    ),
    (Kind::ProgressBar, &["progress bar", "progressbar", "progress indicator"]),
    (Kind::Header, &["header", "top bar", "masthead"]),
    (Kind::Footer, &["footer"]),
    (Kind::Sidebar, &["sidebar", "side bar", "side panel", "drawer"]),
    (Kind::Navigation, &["navigation", "nav", "navbar", "nav bar", "navigation bar"]),
    (
        Kind::Section,
        &[
            "section",
            "panel",
            "pane",
            "area",
            "region",
            "widget",
            "box",
            "block",
            "container",
            "view",
            "page",
            "screen",
        ],
    ),
];

impl Kind {
    /// Its nouns; the first is the canonical one.
    pub fn nouns(self) -> &'static [&'static str] {
        let row = KIND_NOUNS.iter().find(|(kind, _)| *kind == self);
        row.map_or(&[], |(_, nouns)| nouns)
    }
}

/// What a message tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Error,
    Warning,
    Success,
}
