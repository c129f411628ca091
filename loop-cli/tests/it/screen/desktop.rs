//! A virtual X11 display of a test's own, and windows on it that tell what input they got.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt as _, CreateWindowAux,
    EventMask, KeyButMask, MapState, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::support::wait_until;

pub(super) const BLUE: u32 = 0x2040e0;
pub(super) const BLACK: u32 = 0;
const GREEN: u32 = 0x20c040;

pub(super) struct Desktop {
    pub(super) name: String,
    /// The server, then the window manager.
    processes: Vec<Child>,
}

impl Desktop {
    pub(super) fn new(has_manager: bool) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "800x600x24",
            "-noreset",
            "-nolisten",
            "tcp",
        ]);
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut desktop = Self { name: format!(":{number}"), processes: vec![server] };
        if has_manager {
            let mut manager = Command::new("openbox");
            manager.args(["--startup", "echo ready"]).env("DISPLAY", &desktop.name);
            let manager = manager.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
            desktop.processes.push(manager.expect("openbox"));
            let said = BufReader::new(desktop.processes[1].stdout.take().unwrap());
            assert!(said.lines().any(|line| line.unwrap() == "ready"));
        }
        desktop
    }

    /// Opens a window of 320 by 240 in one colour. `g` turns it green, `r` resizes it, `q` closes it.
    pub(super) fn open(&self, title: &str, colour: u32) -> Arc<Mutex<Vec<String>>> {
        let (x11, screen) = RustConnection::connect(Some(&self.name)).unwrap();
        let (id, root) = (x11.generate_id().unwrap(), x11.setup().roots[screen].root);
        let events = EventMask::KEY_PRESS | EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
        let looks = CreateWindowAux::new().background_pixel(colour).event_mask(events);
        x11.create_window(0, id, root, 50, 60, 320, 240, 0, WindowClass::INPUT_OUTPUT, 0, &looks)
            .unwrap();
        let (name, kind) = (AtomEnum::WM_NAME, AtomEnum::STRING);
        x11.change_property8(PropMode::REPLACE, id, name, kind, title.as_bytes()).unwrap();
        x11.map_window(id).unwrap();
        wait_until("the window is shown", || {
            x11.get_window_attributes(id).unwrap().reply().unwrap().map_state == MapState::VIEWABLE
        });
        let input = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&input);
        std::thread::spawn(move || {
            while let Ok(event) = x11.wait_for_event() {
                log.lock().unwrap().extend(react(&x11, id, event));
            }
        });
        input
    }
}

/// Acts on an event, and describes it.
fn react(x11: &RustConnection, id: u32, event: Event) -> Option<String> {
    let key = match event {
        Event::ButtonPress(it) => return Some(format!("down {},{}", it.event_x, it.event_y)),
        Event::ButtonRelease(it) => return Some(format!("up {},{}", it.event_x, it.event_y)),
        Event::KeyPress(key) => key,
        _ => return None,
    };
    let keysyms = x11.get_keyboard_mapping(key.detail, 1).ok()?.reply().ok()?.keysyms;
    let keysym = keysyms[usize::from(key.state.contains(KeyButMask::SHIFT))];
    let name = match keysym {
        0xff53 => "right".to_owned(),
        0xff00.. | 0 => return None,
        _ => char::from_u32(keysym)?.to_string(),
    };
    match name.as_str() {
        "g" => {
            let green = ChangeWindowAttributesAux::new().background_pixel(GREEN);
            x11.change_window_attributes(id, &green).ok()?;
            x11.clear_area(false, id, 0, 0, 0, 0).ok()?
        }
        "r" => x11.configure_window(id, &ConfigureWindowAux::new().width(200).height(150)).ok()?,
        "q" => x11.destroy_window(id).ok()?,
        _ => return Some(name),
    };
    x11.flush().ok()?;
    Some(name)
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked to end, the server removes its socket.
        for process in self.processes.iter_mut().rev() {
            let _ = Command::new("sh").arg("-c").arg(format!("kill {}", process.id())).status();
            let _ = process.wait();
        }
    }
}
