//! The web UI: a page in `ui/`, and the JSON routes that it calls.
//!
//! The routes are private to that page. Programs use the command, MCP or the libraries.

mod actions;
mod assets;
mod gate;
mod media;
mod rate;
mod refusal;
mod routes;
mod visitors;
mod workspace;

use std::net::SocketAddr;
use std::sync::Arc;

use loop_core::Loop;
use loop_core::ledger::Ledger;
use tokio::net::TcpListener;

use self::gate::Token;
use self::media::Media;
use self::visitors::Visitors;
use self::workspace::Workspace;
use crate::answer::Failure;

/// A server that has its port, and serves nothing yet.
pub(crate) struct Server {
    listener: TcpListener,
    app: Arc<App>,
}

/// What every request shares.
struct App {
    loops: Loop,
    address: SocketAddr,
    audience: Audience,
    media: Media,
}

enum Audience {
    /// The user of this machine.
    Owner { token: Token, project: Arc<Workspace>, sample: Arc<Workspace> },
    /// Anyone, each with a sample of their own.
    Public(Box<Visitors>),
}

impl Server {
    /// For the user of this machine. The project's drafts can be decided only if `may_approve`.
    pub(crate) fn private(
        listener: TcpListener,
        loops: &Loop,
        project: Ledger,
        may_approve: bool,
    ) -> Result<Self, Failure> {
        Self::new(listener, loops, |loops| {
            Ok(Audience::Owner {
                token: Token::new()?,
                project: Arc::new(Workspace::project(loops.clone(), project, may_approve)),
                sample: Arc::new(Workspace::sample(loops.clone())),
            })
        })
    }

    /// For anyone, with the bundled sample only.
    pub(crate) fn public(listener: TcpListener, loops: &Loop) -> Result<Self, Failure> {
        Self::new(listener, loops, |loops| {
            Ok(Audience::Public(Box::new(Visitors::new(loops.clone()))))
        })
    }

    fn new(
        listener: TcpListener,
        loops: &Loop,
        audience: impl FnOnce(&Loop) -> Result<Audience, Failure>,
    ) -> Result<Self, Failure> {
        let address = listener.local_addr().map_err(|it| Failure::system("listen", &it))?;
        let loops = loops.with_progress(drop);
        let audience = audience(&loops)?;
        let media = Media::new(loops.store(), matches!(audience, Audience::Public(_)))?;
        Ok(Self { listener, app: Arc::new(App { loops, address, audience, media }) })
    }

    /// What to open. The token is in the fragment, which a browser sends to nobody.
    pub(crate) fn link(&self) -> String {
        match &self.app.audience {
            Audience::Owner { token, .. } => format!("http://{}/#token={token}", self.app.address),
            Audience::Public(_) => format!("http://{}/", self.app.address),
        }
    }

    /// Serves until `interrupted` ends. Then it stops what is running, and removes the samples.
    pub(crate) async fn run(self, interrupted: impl Future<Output = ()>) -> Result<(), Failure> {
        let Self { listener, app } = self;
        let service = routes::router(&app).into_make_service_with_connect_info::<SocketAddr>();
        let served = tokio::select! {
            served = axum::serve(listener, service) => served,
            () = interrupted => Ok(()),
        };
        let workspaces = match &app.audience {
            Audience::Owner { project, sample, .. } => vec![project.clone(), sample.clone()],
            Audience::Public(visitors) => visitors.dismiss_all(),
        };
        futures_util::future::join_all(workspaces.iter().map(|it| it.close())).await;
        served.map_err(|cause| Failure::system("serve", &cause))
    }
}
