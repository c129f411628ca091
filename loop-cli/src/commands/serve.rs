//! `serve`.

use std::io::IsTerminal;
use std::net::{IpAddr, Ipv4Addr};

use loop_core::report::SCHEMA_VERSION;
use serde::Serialize;
use tokio::net::TcpListener;

use super::CommandResult;
use crate::answer::{Answer, Failure, Show};
use crate::context::Context;
use crate::page::{COMMAND, DOUBT, FAINT, PLAIN, Page};
use crate::serve::Server;

const USUAL_PORT: u16 = 7117;

#[derive(Debug, clap::Args)]
pub(crate) struct Serve {
    /// The port, or 0 for any [default: 7117, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Let anyone try the bundled sample, and nothing else
    #[arg(long)]
    public: bool,

    /// With --public, the address to listen on [default: 0.0.0.0]
    #[arg(long, value_name = "ADDRESS", requires = "public")]
    listen: Option<IpAddr>,
}

#[derive(Serialize)]
struct Serving {
    schema_version: u32,
    url: String,
    public: bool,
    /// Whether the project's drafts can be approved in it.
    can_approve: bool,
}

impl Serve {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let (listener, loops, public) = (self.bind().await?, &context.loops, self.public);
        // Whoever started it can read the link, and without a terminal that may be an agent.
        let can_approve = !public && std::io::stdin().is_terminal();
        let server = match public {
            true => Server::public(listener, loops)?,
            false => Server::private(listener, loops, loops.nearest_ledger(".")?, can_approve)?,
        };
        context.announce(&Serving {
            schema_version: SCHEMA_VERSION,
            url: server.link(),
            public,
            can_approve,
        });
        server.run(context.interrupted()).await?;
        Ok(Answer::silent())
    }

    async fn bind(&self) -> Result<TcpListener, Failure> {
        let usual = if self.public { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let (host, port) = (self.listen.unwrap_or(usual.into()), self.port.unwrap_or(USUAL_PORT));
        let bound = match TcpListener::bind((host, port)).await {
            Err(_) if self.port.is_none() => TcpListener::bind((host, 0)).await,
            bound => bound,
        };
        bound.map_err(|cause| {
            let message = format!("could not listen on {host}, port {port}: {cause}");
            Failure::environment("cannot_listen", message, "Give another --port, or 0 for any.")
        })
    }
}

impl Show for Serving {
    fn show(&self, page: &mut Page) {
        page.put(PLAIN, "Open ").line(COMMAND, &self.url);
        if self.public {
            page.line(
                FAINT,
                "Visitors get the bundled sample, and the model only if it has a budget.",
            );
        } else if self.can_approve {
            page.line(
                FAINT,
                "Whoever has this link can approve drafts, so keep it from your agents.",
            );
        } else {
            page.line(
                DOUBT,
                "Standard input is not a terminal, so only the sample's drafts can be approved.",
            );
        }
        page.line(FAINT, "Ctrl-C stops it.");
    }
}
