//! The MCP server: Loop's workflows as tools, over standard input and output.

mod arguments;
mod call;
mod job;
mod picture;
mod reply;
mod schema;
mod shorten;
mod tools;

use std::sync::Arc;
use std::time::Duration;

use loop_core::Loop;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::io::DuplexStream;
use tokio_util::sync::CancellationToken;

use self::call::Session;
use self::tools::Entry;
use crate::answer::Failure;

/// How long cancelled calls have to end what they started, once the client has gone.
const GRACE: Duration = Duration::from_secs(10);

pub(crate) struct Options {
    /// Whether replies have no structured content, and so tools no output schema.
    pub(crate) is_plain: bool,
    /// How long a call lasts before it becomes a job.
    pub(crate) patience: Duration,
}

struct Server {
    options: Options,
    session: Arc<Session>,
    tools: Vec<Entry>,
}

/// Serves until standard input is closed or `interrupted` ends, and then ends every call.
pub(crate) async fn serve(
    loops: &Loop,
    options: Options,
    interrupted: impl Future<Output = ()>,
) -> Result<(), Failure> {
    let session = Arc::new(Session::new(loops));
    let server = Server { options, session: Arc::clone(&session), tools: tools::all() };
    let transport = (input(session.closing.clone()), tokio::io::stdout());
    let served = async {
        match server.serve(transport).await {
            Ok(running) => {
                running.waiting().await.map(drop).map_err(|it| Failure::system("serve MCP", &it))
            }
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(Failure::usage(
                format!("the MCP client did not connect: {cause}"),
                "`loop mcp` is for an MCP client to start, as a stdio server.",
            )),
        }
    };
    let ended = tokio::select! {
        ended = served => ended,
        () = interrupted => Ok(()),
    };
    session.close(GRACE).await;
    ended
}

/// Standard input, whose end is told at once. The SDK would let running calls go on for a while.
fn input(closed: CancellationToken) -> DuplexStream {
    let (reader, mut writer) = tokio::io::duplex(64 * 1024);
    tokio::spawn(async move {
        // An input that cannot be read has ended too.
        let _ = tokio::io::copy(&mut tokio::io::stdin(), &mut writer).await;
        closed.cancel();
    });
    reader
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("loop", env!("CARGO_PKG_VERSION")))
            .with_instructions(include_str!("instructions.txt"))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let mut tools = tools::listing(&self.tools);
        if self.options.is_plain {
            tools.iter_mut().for_each(|tool| tool.output_schema = None);
        }
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(entry) = self.tools.iter().find(|it| it.tool.name == request.name) else {
            let names: Vec<&str> = self.tools.iter().map(|it| it.tool.name.as_ref()).collect();
            let name = shorten::clip(&request.name, 100);
            let message = format!("there is no tool {name:?}; the tools are {}", names.join(", "));
            return Err(ErrorData::invalid_params(message, None));
        };
        let answer = async {
            let given = request.arguments.unwrap_or_default();
            let arguments = arguments::fit(given, &entry.tool.input_schema)?;
            let patience = (!entry.sets_its_time(&arguments)).then_some(self.options.patience);
            let tool = |call| (entry.run)(arguments, call);
            let report = self.session.run(&context, &entry.tool.name, patience, tool).await?;
            let session = Arc::clone(&self.session);
            let reply =
                tokio::task::spawn_blocking(move || reply::report(report, &session.overflow));
            reply.await.map_err(|cause| Failure::system("write the reply", &cause))
        };
        let mut result = answer.await.unwrap_or_else(|failure| reply::failure(&failure));
        if self.options.is_plain {
            result.structured_content = None;
        }
        Ok(result.into())
    }
}
