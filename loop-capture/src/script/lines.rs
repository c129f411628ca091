//! A script as it is being typed: each line by itself, so that one mistake hides no other.

use std::path::Path;

use serde_json::Value;

use super::whole::{MAX_BYTES, Script, check_length, refuse};
use super::{json, step, words};
use crate::{Error, caret};

/// How a line of a script is read.
#[derive(Debug, Clone)]
pub struct Line {
    /// Its place in the text, from 1.
    pub number: usize,
    /// Its steps, or why it is refused.
    pub read: Result<Vec<Value>, Error>,
}

impl Script {
    /// Reads each line that is neither blank nor a comment. JSON has no lines to speak of, so all
    /// of it counts as the first. So does a script that is too large.
    pub fn read_lines(text: &str) -> Vec<Line> {
        if json::is_json(text) || text.len() > MAX_BYTES {
            return vec![Line { number: 1, read: Self::parse(text, Path::new("")).map(Vec::from) }];
        }
        let (mut lines, mut steps, mut start) = (Vec::new(), Vec::new(), 0);
        // A line that is refused will be a step once it is mended.
        let mut count = 0;
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            if let Err(error) = check_length(count) {
                lines.push(Line { number, read: Err(error) });
                break;
            }
            let read = words::read(line, steps.last()).and_then(|own| {
                let valid = own.iter().try_for_each(|it| step::read(1, it).map(drop));
                valid.map(|()| own).map_err(|problem| (0, problem))
            });
            let read = read.map_err(|(at, problem)| {
                refuse(count + 1, problem, &caret::point(text, start + at))
            });
            start += line.len();
            count += read.as_ref().map_or(1, Vec::len);
            steps.extend(read.iter().flatten().cloned());
            if !read.as_ref().is_ok_and(Vec::is_empty) {
                lines.push(Line { number, read });
            }
        }
        lines
    }
}
