//! Sends a script's keys and clicks through XTEST, so that programs take them for a person's.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, ConnectionExt as _, KEY_PRESS_EVENT, KeyButMask, MOTION_NOTIFY_EVENT,
};
use x11rb::protocol::xtest::ConnectionExt as _;

use super::display::{Display, unsupported};
use super::keys;
use super::subject::Subject;
use crate::Error;
use crate::script::{Action, Place, ScriptStep};

/// How long a key or a button is down, and up again: a frame of a game that runs at 30 a second.
const TAP: Duration = Duration::from_millis(35);
const KEYSTROKE: Duration = Duration::from_millis(10);
/// How long a window manager may take to bring a window to the front, or to pass on a click.
const ACTIVATION: Duration = Duration::from_secs(10);
const ACTIVATION_POLL: Duration = Duration::from_millis(50);
const DRAG_MOVES: i16 = 8;
/// The pixels that one notch of the wheel stands for, and the most notches of one step.
const NOTCH: f64 = 120.0;
const MAX_NOTCHES: f64 = 200.0;
const LEFT: u8 = 1;
const RIGHT: u8 = 3;

/// Why a step could not run.
type InputResult<T = ()> = Result<T, String>;

/// Refuses a step that cannot be taken without a page.
pub(super) fn check(step: &ScriptStep) -> Result<(), Error> {
    let refuse = |why: String, hint| {
        Err(Error::input(
            "invalid_script",
            format!("step {} of the script: {why}", step.number),
            hint,
        ))
    };
    let hint = match &step.action {
        Action::Wait { .. } | Action::Expect { .. } => return Ok(()),
        action
            if action.navigates()
                || action.is_standing()
                || matches!(action, Action::Upload { .. }) =>
        {
            "A window takes press, type, hold, click, dblclick, rightclick, hover, drag, scroll, wait and expect."
        }
        Action::WaitFor { .. } => {
            r#"Wait for what it shows: {"action": "expect", "criteria": "\"Ready\" appears"}."#
        }
        Action::Fill { .. }
        | Action::Type { place: Some(_), .. }
        | Action::Press { place: Some(_), .. } => {
            r#"Click the field by its x and y, then type: {"action": "type", "text": "Ada"}."#
        }
        action if action.places().any(|it| it.words().is_some()) => {
            r#"Give a point, in pixels from the top left: {"action": "click", "x": 120, "y": 80}."#
        }
        Action::Press { key, .. } | Action::Hold { key, .. }
            if keys::of_combination(key).is_none() =>
        {
            let hint = "Keys are named as in a browser: a, Space, Enter, ArrowLeft, F1, Control+A.";
            return refuse(format!("there is no key named {key:?}"), hint);
        }
        _ if cfg!(any(target_os = "macos", windows)) => {
            let hint = "Leave only wait and expect steps, and drive the program from --run.";
            return Err(unsupported("keys and clicks can be sent only on X11", hint));
        }
        _ => return Ok(()),
    };
    refuse(
        format!(
            "this {} needs a page, and a window or the screen has only pixels",
            step.action.name()
        ),
        hint,
    )
}

/// Whatever is down when this is dropped is let go, and the keyboard's layout is put back.
pub(super) struct InputSender {
    subject: Option<(Arc<Display>, u32)>,
    /// The kind of press and the key or button.
    down: Vec<(u8, u8)>,
    /// Spare keys that were given a character which the layout lacks, oldest first.
    borrowed: Vec<u8>,
}

impl InputSender {
    pub(super) fn new(subject: Subject) -> Self {
        let subject = match subject {
            Subject::X11 { display, window } => Some((display, window)),
            Subject::Native { .. } => None,
        };
        Self { subject, down: Vec::new(), borrowed: Vec::new() }
    }

    fn subject(&self) -> InputResult<(&Display, u32)> {
        let (display, window) = self.subject.as_ref().ok_or("there is no X11 display")?;
        Ok((display, *window))
    }

    /// Makes sure that an action will reach the window, and no other.
    pub(super) async fn prepare(&self, action: &Action) -> InputResult {
        if matches!(action, Action::Wait { .. } | Action::Expect { .. }) {
            return Ok(());
        }
        let (display, mut window) = self.subject()?;
        let point = match action {
            Action::Click { place }
            | Action::DoubleClick { place }
            | Action::RightClick { place }
            | Action::Hover { place }
            | Action::Drag { from: place, .. } => Some(self.inside(place)?),
            Action::Scroll { .. } => Some(self.inside(&self.middle())?),
            _ => None,
        };
        if window == display.root() {
            // With no window manager, nothing has given any window the keys.
            match display.windows().pop() {
                Some(top) if point.is_none() && !display.has_any_focus().map_err(lost)? => {
                    window = top.id
                }
                _ => return Ok(()),
            }
        }
        let is_reached = || match point {
            Some((x, y)) => display.exposed(window, x, y).map(|it| it.is_some()).map_err(lost),
            None => display.has_focus(window).map_err(lost),
        };
        let deadline = Instant::now() + ACTIVATION;
        while !is_reached()? {
            if Instant::now() > deadline {
                return Err("the window could not be brought to the front, or that part of it is off the screen".to_owned());
            }
            display.activate(window).map_err(lost)?;
            sleep(ACTIVATION_POLL).await;
        }
        Ok(())
    }

    pub(super) async fn act(&mut self, action: &Action) -> InputResult {
        match action {
            Action::Press { key, .. } => {
                self.hold(&keys::of_combination(key).unwrap_or_default(), TAP).await?
            }
            Action::Hold { key, duration } => {
                self.hold(&keys::of_combination(key).unwrap_or_default(), *duration).await?;
            }
            Action::Type { text, .. } => {
                for character in text.replace("\r\n", "\n").chars() {
                    self.hold(&[keys::of_character(character)], KEYSTROKE).await?;
                }
            }
            Action::Click { place } => self.click(place, LEFT, 1).await?,
            Action::DoubleClick { place } => self.click(place, LEFT, 2).await?,
            Action::RightClick { place } => self.click(place, RIGHT, 1).await?,
            Action::Hover { place } => self.move_to(self.inside(place)?)?,
            Action::Drag { from, to } => self.drag(self.inside(from)?, self.inside(to)?).await?,
            Action::Scroll { dx, dy, .. } => {
                // Buttons 4 to 7 are the wheel: up, down, left and right.
                for (distance, back) in [(dy, 4), (dx, 6)] {
                    let notches = (distance.abs() / NOTCH).ceil().min(MAX_NOTCHES) as usize;
                    self.click(&self.middle(), back + u8::from(*distance > 0.0), notches).await?;
                }
            }
            Action::Wait { duration } => sleep(*duration).await,
            _ => {}
        }
        Ok(())
    }

    fn middle(&self) -> Place {
        let size = self.subject().ok().and_then(|(display, window)| display.size(window));
        let (width, height) = size.unwrap_or_default();
        Place::Point { x: f64::from(width / 2), y: f64::from(height / 2) }
    }

    /// A place as a point of the window. Outside it, a click would go to another.
    fn inside(&self, place: &Place) -> InputResult<(i16, i16)> {
        let (display, window) = self.subject()?;
        let (width, height) = display.size(window).ok_or("the window was closed or hidden")?;
        let Place::Point { x, y } = *place else {
            return Err("a window has no elements".to_owned());
        };
        if !(0.0..f64::from(width)).contains(&x) || !(0.0..f64::from(height)).contains(&y) {
            return Err(format!("{x},{y} is outside what is recorded, which is {width}x{height}"));
        }
        Ok((x as i16, y as i16))
    }

    async fn hold(&mut self, keysyms: &[u32], duration: Duration) -> InputResult {
        for keysym in keysyms {
            let (key, is_shifted) = self.find(*keysym).await?;
            if is_shifted {
                let (shift, _) = self.find(keys::SHIFT).await?;
                self.push(KEY_PRESS_EVENT, shift)?;
            }
            self.push(KEY_PRESS_EVENT, key)?;
        }
        sleep(duration).await;
        self.release()?;
        sleep(duration.min(TAP)).await;
        Ok(())
    }

    async fn click(&mut self, place: &Place, button: u8, times: usize) -> InputResult {
        self.move_to(self.inside(place)?)?;
        for _ in 0..times {
            self.push(BUTTON_PRESS_EVENT, button)?;
            sleep(TAP).await;
            self.release_button().await?;
        }
        Ok(())
    }

    async fn drag(&mut self, from: (i16, i16), to: (i16, i16)) -> InputResult {
        self.move_to(from)?;
        self.push(BUTTON_PRESS_EVENT, LEFT)?;
        for moved in 1..=DRAG_MOVES {
            sleep(TAP).await;
            let share = f32::from(moved) / f32::from(DRAG_MOVES);
            let along = |from: i16, to: i16| from + (f32::from(to - from) * share) as i16;
            self.move_to((along(from.0, to.0), along(from.1, to.1)))?;
        }
        sleep(TAP).await;
        self.release_button().await
    }

    /// A window manager can hold a click back. What was sent meanwhile would overtake it, or move it.
    async fn release_button(&mut self) -> InputResult {
        self.release()?;
        let (display, _) = self.subject()?;
        let deadline = Instant::now() + ACTIVATION;
        loop {
            sleep(TAP).await;
            let pointer = display.connection.query_pointer(display.root()).map_err(lost)?;
            if !pointer.reply().map_err(lost)?.mask.contains(KeyButMask::BUTTON1) {
                return Ok(());
            }
            if Instant::now() > deadline {
                return Err("the window manager did not pass the click on".to_owned());
            }
        }
    }

    /// The key for a keysym, and whether it needs Shift.
    async fn find(&mut self, keysym: u32) -> InputResult<(u8, bool)> {
        let connection = &self.subject.clone().ok_or("there is no X11 display")?.0.connection;
        let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
        let asked = connection.get_keyboard_mapping(first, last - first + 1).map_err(lost)?;
        let layout = asked.reply().map_err(lost)?;
        let keys =
            || (first..=last).zip(layout.keysyms.chunks(layout.keysyms_per_keycode.max(1).into()));
        for level in 0..2 {
            if let Some((key, _)) = keys().find(|(_, keysyms)| keysyms.get(level) == Some(&keysym))
            {
                return Ok((key, level == 1));
            }
        }
        let spare =
            keys().find(|(_, keysyms)| keysyms.iter().all(|it| *it == 0)).map(|(key, _)| key);
        let reused = || (!self.borrowed.is_empty()).then(|| self.borrowed.remove(0));
        let key = spare.or_else(reused).ok_or("the keyboard's layout has no room for that key")?;
        self.borrowed.push(key);
        connection
            .change_keyboard_mapping(1, key, 2, &[keysym; 2])
            .map_err(lost)?
            .check()
            .map_err(lost)?;
        // Programs must hear of the new layout first.
        sleep(TAP).await;
        Ok((key, false))
    }

    fn move_to(&self, (x, y): (i16, i16)) -> InputResult {
        let (display, window) = self.subject()?;
        let asked = display.connection.translate_coordinates(window, display.root(), x, y);
        let on_screen = asked.map_err(lost)?.reply().map_err(lost)?;
        self.send(MOTION_NOTIFY_EVENT, 0, (on_screen.dst_x, on_screen.dst_y))
    }

    fn push(&mut self, kind: u8, detail: u8) -> InputResult {
        self.down.push((kind, detail));
        self.send(kind, detail, (0, 0))
    }

    fn release(&mut self) -> InputResult {
        while let Some((press, detail)) = self.down.pop() {
            // Each kind of release has the number after that of its press.
            self.send(press + 1, detail, (0, 0))?;
        }
        Ok(())
    }

    fn send(&self, kind: u8, detail: u8, (x, y): (i16, i16)) -> InputResult {
        let (display, _) = self.subject()?;
        let sent = display.connection.xtest_fake_input(kind, detail, 0, display.root(), x, y, 0);
        sent.map_err(lost)?.check().map_err(lost)
    }
}

impl Drop for InputSender {
    fn drop(&mut self) {
        // This fails only if the display has gone, and its keyboard with it.
        let _ = self.release();
        let Ok((display, _)) = self.subject() else { return };
        for key in &self.borrowed {
            let _ =
                display.connection.change_keyboard_mapping(1, *key, 1, &[0]).map(|it| it.check());
        }
    }
}

fn lost(cause: impl std::fmt::Display) -> String {
    format!("the display did not take the input: {cause}")
}
