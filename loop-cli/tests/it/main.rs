//! End-to-end tests: the `loop` binary, with a real browser and ffmpeg.

mod audit;
mod awkward;
mod bad_input;
mod capture;
mod ending;
mod engines;
#[cfg(unix)]
mod explore;
mod first_steps;
mod flakes;
mod frameworks;
mod game;
mod iterate;
mod judge;
#[cfg(unix)]
mod ledger;
mod look;
mod model;
mod monitor;
#[cfg(unix)]
mod next;
mod pictures;
#[cfg(unix)]
mod remote;
#[cfg(unix)]
mod review;
#[cfg(target_os = "linux")]
mod screen;
mod secrets;
mod served;
mod sight;
#[cfg(unix)]
mod skills;
mod steps;
mod store;
mod support;
#[cfg(target_os = "linux")]
mod survival;
mod verdicts;
mod video;
mod viewer;
