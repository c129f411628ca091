//! From the lines of the file to observations.

use std::sync::{Mutex, PoisonError};

use loop_eval::{
    Bearing, CallSite, Clip, ConsoleLevel, ConsoleMessage, Element, Fault, Frame, Gap, Location,
    Node, NodeKind, Observation, Pending, Picture, Rect, Request, Rgba, SceneChange, Sense,
    SoundLevel, Step, StepEvent, StepPhase, Text, TextSource, Work,
};

use super::wire::{self, Line, Trait};

/// `picture` is the line's own, and `selectors` gives the new index of each recorded selector.
pub(super) fn observation(
    line: Line,
    picture: Option<Picture>,
    selectors: &[Option<usize>],
) -> Observation {
    match line {
        Line::Frame(wire::Frame {
            t,
            ready,
            changes,
            location,
            viewport,
            sound,
            left,
            is_last,
            is_held,
            is_redrawn,
            ..
        }) => Observation::Frame(Frame {
            t,
            changes: changes.into_iter().map(|it| change(it, selectors)).collect(),
            ready,
            location: location.map(|(url, title)| Location { url, title }),
            viewport: viewport.map(rect),
            picture,
            sound: sound.map(|all| all.into_iter().map(level).collect()),
            left,
            is_last,
            is_held,
            is_redrawn,
        }),
        Line::Step(wire::Step {
            t,
            number,
            action,
            selector,
            label,
            value,
            submits,
            pointer,
            phase,
        }) => {
            let phase = match phase {
                wire::Phase::Started => StepPhase::Started,
                wire::Phase::Finished => StepPhase::Finished,
                wire::Phase::Failed { reason, nearest } => StepPhase::Failed { reason, nearest },
            };
            let step = Step { number, action, selector, label, value, submits, pointer };
            Observation::Step(StepEvent { t, step, phase })
        }
        Line::Console { t, level, text, stack, echoes_request } => {
            let level = match level {
                wire::Level::Log => ConsoleLevel::Log,
                wire::Level::Warning => ConsoleLevel::Warning,
                wire::Level::Error => ConsoleLevel::Error,
                wire::Level::Exception => ConsoleLevel::Exception,
            };
            let stack = calls(stack);
            Observation::Console(ConsoleMessage { t, level, text, stack, echoes_request })
        }
        Line::Request { t, method, url, body, is_fetch, status, error, sent, is_open } => {
            Observation::Request(Request {
                t,
                method,
                url,
                body,
                is_fetch,
                status,
                error,
                sent,
                is_open,
            })
        }
        Line::Pending { t, work: all, is_last } => {
            Observation::Pending(Pending { t, work: all.into_iter().map(work).collect(), is_last })
        }
        Line::Download { t, name, url } => Observation::Download { t, name, url },
        Line::Tab { t, url } => Observation::Tab { t, url },
        Line::Gap { t, frames, sense, reason } => {
            let sense = match sense {
                wire::Sense::Scene => Sense::Scene,
                wire::Sense::Pixels => Sense::Pixels,
            };
            Observation::Gap(Gap { t, frames, sense, reason })
        }
        Line::Fault { t, kind, message, detail } => {
            Observation::Fault(Fault { t, kind: intern(kind), message, detail })
        }
        Line::Clip { duration, width, height, frame_rate, has_sound } => {
            Observation::Clip(Clip { duration, width, height, frame_rate, has_sound })
        }
    }
}

pub(super) fn rect([x, y, width, height]: wire::Rect) -> Rect {
    Rect { x, y, width, height }
}

/// There are a handful of kinds of fault, and each is kept once for good.
fn intern(kind: String) -> &'static str {
    static KINDS: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let mut kinds = KINDS.lock().unwrap_or_else(PoisonError::into_inner);
    kinds.iter().copied().find(|known| *known == kind).unwrap_or_else(|| {
        let kind = &*kind.leak();
        kinds.push(kind);
        kind
    })
}

fn work(wire::Work { what, bearing, is_overdue }: wire::Work) -> Work {
    let bearing = match bearing {
        wire::Bearing::Underway => Bearing::Underway,
        wire::Bearing::Scheduled => Bearing::Scheduled,
        wire::Bearing::Ongoing => Bearing::Ongoing,
        wire::Bearing::Early => Bearing::Early,
        wire::Bearing::Possible => Bearing::Possible,
        wire::Bearing::Ambient => Bearing::Ambient,
    };
    Work { what, bearing, is_overdue }
}

fn calls(stack: Vec<wire::Call>) -> Vec<CallSite> {
    stack.into_iter().map(|(url, line, column)| CallSite { url, line, column }).collect()
}

fn change(change: wire::Change, selectors: &[Option<usize>]) -> SceneChange {
    let (wire::Place(id, parent, area, visible), kind) = match change {
        wire::Change::Element(place, it) => {
            (place, NodeKind::Element(Box::new(element(*it, selectors))))
        }
        wire::Change::Text(place, wire::Text { text, source, stack }) => {
            let source = match source {
                wire::TextOrigin::Dom => TextSource::Dom,
                wire::TextOrigin::Canvas => TextSource::Canvas,
                wire::TextOrigin::Ocr(confidence) => TextSource::Ocr { confidence },
            };
            (place, NodeKind::Text(Text { text, source, stack: calls(stack) }))
        }
        wire::Change::Remove(id) => return SceneChange::Remove(id),
        wire::Change::Clear => return SceneChange::Clear,
    };
    SceneChange::Put(Node { id, parent, rect: rect(area), visible, kind })
}

fn element(it: wire::Element, selectors: &[Option<usize>]) -> Element {
    let is = |wanted| it.is.contains(&wanted);
    Element {
        tag: it.tag,
        children: it.children,
        attributes: it.attributes,
        label: it.label,
        value: it.value,
        typed: is(Trait::Typed),
        stack: calls(it.stack),
        inline: is(Trait::Inline),
        floating: is(Trait::Floating),
        layer: it.layer,
        untouchable: it.untouchable,
        animated: is(Trait::Animated),
        disabled: is(Trait::Disabled),
        checked: it.checked,
        focused: is(Trait::Focused),
        invalid: is(Trait::Invalid),
        required: is(Trait::Required),
        read_only: is(Trait::ReadOnly),
        struck: is(Trait::Struck),
        broken: it.broken,
        colour: Rgba(it.colour),
        background: Rgba(it.background),
        patterned: is(Trait::Patterned),
        border: Rgba(it.border),
        font_size: it.font_size,
        matches: it.matches.iter().filter_map(|index| *selectors.get(*index)?).collect(),
        unread: it.unread,
    }
}

fn level((decibels, is_saturated): (i8, bool)) -> SoundLevel {
    SoundLevel { decibels, is_saturated }
}
