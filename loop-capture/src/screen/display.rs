//! An X11 display and its windows, with or without a window manager.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::composite::{ConnectionExt as _, Redirect};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask,
    InputFocus, MapState, StackMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;

use crate::Error;

/// How far below the root a window manager's frames may put a program's window.
const MAX_DEPTH: usize = 4;
/// Toolkits keep tiny windows for their own use.
const MIN_SIDE: u16 = 8;
const MAX_LISTED: usize = 20;

#[derive(Debug)]
pub(super) struct Display {
    pub(super) connection: RustConnection,
    name: String,
    root: u32,
}

/// A window that is on the screen.
#[derive(Debug, Clone)]
pub(super) struct Window {
    pub(super) id: u32,
    title: String,
}

impl Window {
    /// A terminal often has the command in its title, and is not what the command means.
    pub(super) fn matches(&self, part: &str) -> bool {
        let (title, part) = (self.title.to_lowercase(), part.to_lowercase());
        title.contains(&part) && !(title.contains("loop ") && title.contains("window:"))
    }
}

/// Without the permission, macOS gives a recorder the wallpaper alone, and says nothing.
#[cfg(target_os = "macos")]
fn check_permission() -> Result<(), Error> {
    #[link(name = "CoreGraphics", kind = "framework")]
    unsafe extern "C" {
        safe fn CGPreflightScreenCaptureAccess() -> bool;
    }
    let hint = "Allow your terminal in System Settings > Privacy & Security > Screen Recording, and restart it.";
    let refusal =
        || Error::lacking("no_display", "macOS does not let Loop record the screen", hint);
    CGPreflightScreenCaptureAccess().then_some(()).ok_or_else(refusal)
}

impl Display {
    /// The display to record, or nothing on a system that has its own.
    pub(super) fn for_recording(is_window: bool) -> Result<Option<Self>, Error> {
        if cfg!(target_os = "macos") && is_window {
            return Err(unsupported(
                "a single window cannot be recorded on macOS",
                "Use `screen:`.",
            ));
        }
        #[cfg(target_os = "macos")]
        check_permission()?;
        if cfg!(any(target_os = "macos", windows)) {
            return Ok(None);
        }
        let name = std::env::var("DISPLAY").unwrap_or_default();
        let (connection, screen) = RustConnection::connect(Some(&name)).map_err(|cause| {
            let message = match name.as_str() {
                "" => "there is no display to record: DISPLAY is not set".to_owned(),
                name => format!("the display {name} cannot be opened: {cause}"),
            };
            let hint = "Run Loop on a desktop, or on a virtual one: `xvfb-run -a loop …`.";
            Error::lacking("no_display", message, hint)
        })?;
        let root = connection.setup().roots[screen].root;
        let display = Self { connection, name, root };
        if !is_window && display.is_xwayland() {
            // Its root window is black, whatever the screen shows.
            let hint = "Record one X11 program with `window:<title>`, or use `xvfb-run -a loop …`.";
            return Err(unsupported("Wayland does not let Loop record the whole screen", hint));
        }
        Ok(Some(display))
    }

    fn is_xwayland(&self) -> bool {
        let reply =
            self.connection.query_extension(b"XWAYLAND").ok().and_then(|it| it.reply().ok());
        reply.is_some_and(|reply| reply.present)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn root(&self) -> u32 {
        self.root
    }

    pub(super) fn describe(&self) -> String {
        let (width, height) = self.size(self.root).unwrap_or_default();
        format!("X11 {}, {width}x{height}", self.name)
    }

    /// The programs' windows, bottom first. One that closes meanwhile is left out.
    pub(super) fn windows(&self) -> Vec<Window> {
        let shown = self.children(self.root).into_iter().filter(|id| self.is_shown(*id));
        let own = |id| self.titled(id, 0).unwrap_or(Window { id, title: String::new() });
        shown.map(own).collect()
    }

    /// The window with a title at or under one, which may be a window manager's frame.
    fn titled(&self, id: u32, depth: usize) -> Option<Window> {
        let under =
            self.children(id).into_iter().filter(|it| depth < MAX_DEPTH && self.is_shown(*it));
        let is_managed = |id: &u32| self.property(*id, "WM_STATE").is_some();
        let mut under: Vec<_> = under.collect();
        under.sort_by_key(|id| !is_managed(id));
        let inner = || under.iter().find_map(|id| self.titled(*id, depth + 1));
        let own = self.title(id).map(|title| Window { id, title });
        // Some window managers give their frames a title too.
        if under.first().is_some_and(is_managed) { inner() } else { own.or_else(inner) }
    }

    fn children(&self, id: u32) -> Vec<u32> {
        let tree = self.connection.query_tree(id).ok().and_then(|it| it.reply().ok());
        tree.map(|tree| tree.children).unwrap_or_default()
    }

    fn is_shown(&self, id: u32) -> bool {
        self.size(id).is_some_and(|(width, height)| width.min(height) >= MIN_SIDE)
    }

    /// A window's width and height, unless it is closed or hidden.
    pub(super) fn size(&self, id: u32) -> Option<(u16, u16)> {
        let attributes = self.connection.get_window_attributes(id).ok()?.reply().ok()?;
        let geometry = self.connection.get_geometry(id).ok()?.reply().ok()?;
        (attributes.map_state == MapState::VIEWABLE && attributes.class != WindowClass::INPUT_ONLY)
            .then_some((geometry.width, geometry.height))
    }

    fn title(&self, id: u32) -> Option<String> {
        let bytes = self.property(id, "_NET_WM_NAME").or_else(|| self.property(id, "WM_NAME"))?;
        let latin_1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
        Some(String::from_utf8(bytes).unwrap_or_else(|error| latin_1(error.as_bytes())))
    }

    fn property(&self, id: u32, name: &str) -> Option<Vec<u8>> {
        let asked =
            self.connection.get_property(false, id, self.atom(name).ok()?, AtomEnum::ANY, 0, 256);
        Some(asked.ok()?.reply().ok()?.value).filter(|value| !value.is_empty())
    }

    fn atom(&self, name: &str) -> Result<Atom, ReplyError> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    /// Has the server keep all of a window's pixels, so that what covers it is not recorded. Where
    /// it cannot, the window is raised.
    pub(super) fn uncover(&self, id: u32) {
        let redirect = || -> Result<(), ReplyError> {
            self.connection.composite_query_version(0, 4)?.reply()?;
            self.connection.composite_redirect_window(id, Redirect::AUTOMATIC)?.check()
        };
        if id != self.root && redirect().is_err() {
            // If this fails the window has gone, and the grab says so.
            let _ = self.activate(id);
        }
    }

    /// Asks for a window to be on top and to get the keys.
    pub(super) fn activate(&self, id: u32) -> Result<(), ReplyError> {
        /// Window managers obey a pager, where they may ignore a program.
        const FROM_PAGER: u32 = 2;
        let request = ClientMessageEvent::new(
            32,
            id,
            self.atom("_NET_ACTIVE_WINDOW")?,
            [FROM_PAGER, 0, 0, 0, 0],
        );
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection.send_event(false, self.root, manager, request)?;
        self.connection
            .configure_window(id, &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE))?;
        self.connection.set_input_focus(InputFocus::POINTER_ROOT, id, x11rb::CURRENT_TIME)?.check()
    }

    /// Whether keys go to a window, or to one inside it.
    pub(super) fn has_focus(&self, id: u32) -> Result<bool, ReplyError> {
        let focus = self.connection.get_input_focus()?.reply()?.focus;
        let parent = |id: &u32| Some(self.connection.query_tree(*id).ok()?.reply().ok()?.parent);
        Ok(std::iter::successors(Some(focus), parent).any(|it| it == id))
    }

    /// Whether a window has the keys, and they do not just follow the pointer.
    pub(super) fn has_any_focus(&self) -> Result<bool, ReplyError> {
        let focus = self.connection.get_input_focus()?.reply()?.focus;
        Ok(focus > u32::from(InputFocus::POINTER_ROOT) && focus != self.root)
    }

    /// Where a point of a window is on the screen, if nothing else is in front of it there.
    pub(super) fn exposed(
        &self,
        id: u32,
        x: i16,
        y: i16,
    ) -> Result<Option<(i16, i16)>, ReplyError> {
        let on_screen = self.connection.translate_coordinates(id, self.root, x, y)?.reply()?;
        let (x, y) = (on_screen.dst_x, on_screen.dst_y);
        let (width, height) = self.size(self.root).unwrap_or_default();
        let is_within = |at: i16, side: u16| u16::try_from(at).is_ok_and(|at| at < side);
        let mut under = self.root;
        while under != id && under != x11rb::NONE {
            under = self.connection.translate_coordinates(self.root, under, x, y)?.reply()?.child;
        }
        Ok((under == id && is_within(x, width) && is_within(y, height)).then_some((x, y)))
    }
}

/// The window that a part of a title means. A whole title wins over longer ones that contain it.
pub(super) fn choose(windows: &[Window], part: &str) -> Result<u32, Error> {
    let mut matches: Vec<_> = windows.iter().filter(|window| window.matches(part)).collect();
    if matches.iter().any(|window| window.title == part) {
        matches.retain(|window| window.title == part);
    }
    match matches[..] {
        [window] => Ok(window.id),
        [] => Err(Error::environment(
            "window_not_found",
            format!("no window's title contains {part:?}; {}", list(windows.iter().collect())),
            "Give a part of one of those titles, or give --run the command that opens the window.",
        )),
        _ => Err(Error::input(
            "window_ambiguous",
            format!("{} windows' titles contain {part:?}; {}", matches.len(), list(matches)),
            "Give more of the title, or close the others.",
        )),
    }
}

pub(super) fn list(mut windows: Vec<&Window>) -> String {
    windows.retain(|window| !window.title.is_empty());
    let titles: Vec<_> =
        windows.iter().take(MAX_LISTED).map(|it| format!("{:?}", it.title)).collect();
    match windows.len() {
        0 => "there is none with a title".to_owned(),
        1..=MAX_LISTED => format!("the windows are {}", titles.join(", ")),
        all => format!("the windows are {} and {} more", titles.join(", "), all - MAX_LISTED),
    }
}

pub(super) fn unsupported(message: &str, hint: &str) -> Error {
    Error::lacking("unsupported_platform", message, hint)
}
