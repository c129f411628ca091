//! The commands, a file for each or for a group. Each turns its arguments into one call of `loop-core`.

mod agents;
mod audit;
mod browser;
mod capture;
mod check;
mod completions;
mod conditions;
mod explore;
mod game;
mod look;
mod machine;
mod monitor;
mod record;
mod req;
mod review;
mod serve;
mod start;
mod store;
mod target;
mod video_gen;

use crate::answer::{Answer, Failure};
use crate::context::Context;

/// What a command ends with.
type CommandResult = Result<Answer, Failure>;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Use an app as a tester would, and find its bugs; needs no criteria, and changes its data
    Explore(explore::Explore),
    /// Show what is on a page, in the phrases that criteria take
    Look(look::Look),
    /// Use an app in a window, and have your steps written in words
    Record(record::Record),
    /// Record a target and judge every frame against criteria
    Start(start::Start),
    /// Play a game and judge every frame: a canvas, a page or a window
    Game(game::Game),
    /// Render a video with your command, and judge every frame of it
    VideoGen(video_gen::VideoGen),
    /// Find what is broken, cut off, unreadable or dead on a page; needs no criteria
    Audit(audit::Audit),
    /// Review a page and its code, and say what to change
    Review(review::Review),
    /// Run a generator and the review in turn, until the page is accepted
    Match(review::Match),
    /// Stop a match, a monitor or a check that is running
    Stop(review::Stop),
    /// Replay a loop after a change, and say what is fixed
    Iterate(start::Iterate),
    /// Ask something else of a stored recording, with no browser
    Judge(start::Judge),
    /// Show how each clause of the criteria is read; records nothing
    Explain(start::Explain),
    /// Watch a folder, a page, a window or the screen for a condition
    Monitor(monitor::Monitor),
    /// Record and index a target, without a verdict
    Capture(capture::Capture),
    /// Find when and where a text was on screen
    Search(capture::Search),
    /// Keep a ledger of what must keep working
    #[command(subcommand)]
    Req(req::Req),
    /// Replay the ledger's flows, and say whether the project is accepted
    Check(check::Check),
    /// Open the ledger, its drafts and the store in a web UI
    Serve(serve::Serve),
    /// Show a report again
    Status(store::Status),
    /// List the loops, captures, checks and drafts in the store
    List,
    /// Write one HTML file with the videos, the timeline and the issues
    Viewer(store::Viewer),
    /// Remove what is old from the store
    Prune(store::Prune),
    /// Show what has been spent on the optional model, and its budget
    Usage,
    /// Check that this machine has what Loop needs
    Doctor,
    /// Fetch what Loop keeps in the user's cache
    Setup,
    /// Catch a bug in a bundled checkout, repair it, and render the proof
    Demo(machine::Demo),
    /// Serve Loop's tools to a coding agent, over MCP on standard input and output
    Mcp(agents::Mcp),
    /// Teach coding agents to use Loop
    #[command(subcommand)]
    Skill(agents::Skill),
    /// Print a script that completes loop's commands in a shell
    Completions(completions::Completions),
}

impl Command {
    pub(crate) async fn run(self, context: &Context) -> CommandResult {
        match self {
            Self::Explore(command) => command.run(context).await,
            Self::Look(command) => command.run(context).await,
            Self::Record(command) => command.run(context).await,
            Self::Start(command) => command.run(context).await,
            Self::Game(command) => command.run(context).await,
            Self::VideoGen(command) => command.run(context).await,
            Self::Audit(command) => command.run(context).await,
            Self::Review(command) => command.run(context).await,
            Self::Match(command) => command.run(context).await,
            Self::Stop(command) => command.run(context).await,
            Self::Iterate(command) => command.run(context).await,
            Self::Judge(command) => command.run(context).await,
            Self::Explain(command) => command.run(context).await,
            Self::Monitor(command) => command.run(context).await,
            Self::Capture(command) => command.run(context).await,
            Self::Search(command) => command.run(context),
            Self::Req(command) => command.run(context).await,
            Self::Check(command) => command.run(context).await,
            Self::Serve(command) => command.run(context).await,
            Self::Status(command) => command.run(context),
            Self::List => store::list(context),
            Self::Viewer(command) => command.run(context),
            Self::Prune(command) => command.run(context).await,
            Self::Usage => store::usage(context),
            Self::Doctor => machine::doctor(context).await,
            Self::Setup => machine::setup(context).await,
            Self::Demo(command) => command.run(context).await,
            Self::Mcp(command) => command.run(context).await,
            Self::Skill(command) => command.run(context),
            Self::Completions(command) => command.run(context),
        }
    }
}
