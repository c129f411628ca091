//! From observations to the lines of the file. Each pattern names every field, so that the compiler
//! points here when `loop-eval` gains one.

use loop_eval::{
    Bearing, CallSite, Clip, ConsoleLevel, ConsoleMessage, Element, Fault, Frame, Gap, Location,
    Node, NodeKind, Observation, Pending, Picture, Rect, Request, SceneChange, Sense, Step,
    StepEvent, StepPhase, Text, TextSource, Work,
};

use super::wire::{self, Line, Trait};

/// `keep` stores a frame's picture, if it can.
pub(super) fn line(
    observation: Observation,
    keep: impl FnOnce(Picture) -> Option<wire::Picture>,
) -> Line {
    match observation {
        Observation::Frame(Frame {
            t,
            changes,
            ready,
            location,
            viewport,
            picture,
            sound,
            left,
            is_last,
            is_held,
            is_redrawn,
        }) => Line::Frame(wire::Frame {
            t,
            ready,
            changes: changes.into_iter().map(change).collect(),
            location: location.map(|Location { url, title }| (url, title)),
            viewport: viewport.map(rect),
            picture: picture.and_then(keep),
            sound: sound.map(|all| all.iter().map(|it| (it.decibels, it.is_saturated)).collect()),
            left,
            is_last,
            is_held,
            is_redrawn,
        }),
        Observation::Step(StepEvent { t, step, phase }) => {
            let Step { number, action, selector, label, value, submits, pointer } = step;
            let phase = match phase {
                StepPhase::Started => wire::Phase::Started,
                StepPhase::Finished => wire::Phase::Finished,
                StepPhase::Failed { reason, nearest } => wire::Phase::Failed { reason, nearest },
            };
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
            })
        }
        Observation::Console(ConsoleMessage { t, level, text, stack, echoes_request }) => {
            let level = match level {
                ConsoleLevel::Log => wire::Level::Log,
                ConsoleLevel::Warning => wire::Level::Warning,
                ConsoleLevel::Error => wire::Level::Error,
                ConsoleLevel::Exception => wire::Level::Exception,
            };
            Line::Console { t, level, text, stack: calls(stack), echoes_request }
        }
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
        }) => Line::Request { t, method, url, body, is_fetch, status, error, sent, is_open },
        Observation::Pending(Pending { t, work: all, is_last }) => {
            Line::Pending { t, work: all.into_iter().map(work).collect(), is_last }
        }
        Observation::Download { t, name, url } => Line::Download { t, name, url },
        Observation::Tab { t, url } => Line::Tab { t, url },
        Observation::Gap(Gap { t, frames, sense, reason }) => {
            let sense = match sense {
                Sense::Scene => wire::Sense::Scene,
                Sense::Pixels => wire::Sense::Pixels,
            };
            Line::Gap { t, frames, sense, reason }
        }
        Observation::Fault(Fault { t, kind, message, detail }) => {
            Line::Fault { t, kind: kind.to_owned(), message, detail }
        }
        Observation::Clip(Clip { duration, width, height, frame_rate, has_sound }) => {
            Line::Clip { duration, width, height, frame_rate, has_sound }
        }
    }
}

pub(super) fn rect(Rect { x, y, width, height }: Rect) -> wire::Rect {
    [x, y, width, height].map(finite)
}

/// JSON has no other numbers.
fn finite(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) }
}

fn work(Work { what, bearing, is_overdue }: Work) -> wire::Work {
    let bearing = match bearing {
        Bearing::Underway => wire::Bearing::Underway,
        Bearing::Scheduled => wire::Bearing::Scheduled,
        Bearing::Ongoing => wire::Bearing::Ongoing,
        Bearing::Early => wire::Bearing::Early,
        Bearing::Possible => wire::Bearing::Possible,
        Bearing::Ambient => wire::Bearing::Ambient,
    };
    wire::Work { what, bearing, is_overdue }
}

fn calls(stack: Vec<CallSite>) -> Vec<wire::Call> {
    stack.into_iter().map(|CallSite { url, line, column }| (url, line, column)).collect()
}

fn change(change: SceneChange) -> wire::Change {
    let Node { id, parent, rect: area, visible, kind } = match change {
        SceneChange::Put(node) => node,
        SceneChange::Remove(id) => return wire::Change::Remove(id),
        SceneChange::Clear => return wire::Change::Clear,
    };
    let place = wire::Place(id, parent, rect(area), visible);
    match kind {
        NodeKind::Element(it) => wire::Change::Element(place, Box::new(element(*it))),
        NodeKind::Text(Text { text, source, stack }) => {
            let source = match source {
                TextSource::Dom => wire::TextOrigin::Dom,
                TextSource::Canvas => wire::TextOrigin::Canvas,
                TextSource::Ocr { confidence } => wire::TextOrigin::Ocr(finite(confidence)),
            };
            wire::Change::Text(place, wire::Text { text, source, stack: calls(stack) })
        }
    }
}

fn element(element: Element) -> wire::Element {
    let Element {
        tag,
        children,
        attributes,
        label,
        value,
        typed,
        stack,
        inline,
        floating,
        layer,
        untouchable,
        animated,
        disabled,
        checked,
        focused,
        invalid,
        required,
        read_only,
        struck,
        broken,
        colour,
        background,
        patterned,
        border,
        font_size,
        matches,
        unread,
    } = element;
    let traits = [
        (typed, Trait::Typed),
        (inline, Trait::Inline),
        (floating, Trait::Floating),
        (animated, Trait::Animated),
        (disabled, Trait::Disabled),
        (focused, Trait::Focused),
        (invalid, Trait::Invalid),
        (required, Trait::Required),
        (read_only, Trait::ReadOnly),
        (struck, Trait::Struck),
        (patterned, Trait::Patterned),
    ];
    wire::Element {
        tag,
        children,
        attributes,
        label,
        value,
        stack: calls(stack),
        is: traits.into_iter().filter_map(|(has, it)| has.then_some(it)).collect(),
        layer,
        untouchable,
        checked,
        broken,
        colour: colour.0,
        background: background.0,
        border: border.0,
        font_size: finite(font_size),
        matches,
        unread,
    }
}
