//! `stdio`: an MCP server that knows the tools, and hands each call to the gateway.

use std::process::ExitCode;

use miette::{IntoDiagnostic, Result, WrapErr};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ListToolsResult, PaginatedRequestParams, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use super::runtime::block_on;
use crate::mcp;
use crate::model::client::ClientName;
use crate::platform::home::Home;
use crate::relay::Relay;
use crate::sanitize::Format;

#[derive(clap::Args)]
#[command(
    after_help = "It starts and lists tools while Chrome is closed, and recovers when it opens."
)]
pub struct Args {
    /// The client, as policies and the audit log will know it
    #[arg(long, value_name = "NAME", default_value = "stdio")]
    client: ClientName,
    /// The format of results: json, or text, which is shorter and made for a model
    #[arg(long, default_value_t = Format::Json)]
    format: Format,
}

struct Server(Relay);

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let relay = Relay::new(home, args.client).into_diagnostic().wrap_err("cannot make a token")?;
    let relay = relay.with_format(args.format);
    block_on(async {
        match Server(relay).serve((tokio::io::stdin(), tokio::io::stdout())).await {
            Ok(running) => drop(running.waiting().await.into_diagnostic()?),
            // A client may start us only to ask `server/discover`.
            Err(ServerInitializeError::ConnectionClosed(_)) => {}
            Err(error) => return Err(error).into_diagnostic(),
        }
        Ok(ExitCode::SUCCESS)
    })
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        mcp::server_info()
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(mcp::tool_list()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        // Dropping the call closes its connection, which the gateway takes as a cancellation.
        let call = self.0.call(&request.name, request.arguments.unwrap_or_default());
        let outcome = context.ct.run_until_cancelled(call).await;
        let cancelled = || ErrorData::internal_error("The client cancelled the call.", None);
        Ok(outcome.ok_or_else(cancelled)??.into())
    }
}
