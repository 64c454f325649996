//! The client's side of the endpoint, for the commands that call the running gateway.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io};

use axum::body::{self, Body};
use hyper::client::conn::http1::{self, SendRequest};
use hyper::{Request, StatusCode, Uri, header};
use hyper_util::rt::TokioIo;
use rmcp::model::{CallToolResult, ErrorData, JsonObject};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::net::TcpStream;

use crate::control::{self, Purpose};
use crate::mcp;
use crate::model::client::ClientName;
use crate::platform::home::Home;
use crate::platform::tokens::Tokens;
use crate::sanitize::{Format, MAX_RESULT_BYTES, Output, Sanitized};

/// The newest revision in which a request needs neither metadata nor a method header.
const PROTOCOL_VERSION: &str = "2025-11-25";
/// The gateway ends every call well before this.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(58);
/// Shorter than the gateway's own idle limit, so a request never meets a closing connection.
const REUSE_FOR: Duration = Duration::from_secs(2);
const MAX_ANSWER: usize = 64 << 20;

/// One client's connections to the gateway. Requests may run at once, and dropping one cancels it.
pub struct Relay {
    home: Home,
    client: ClientName,
    format: Format,
    idle: Mutex<Vec<(Connection, Instant)>>,
}

#[derive(Debug, thiserror::Error)]
pub enum RelayError {
    #[error(
        "The gateway is not running. Open Chrome with the Chrome Browser MCP extension switched on, then try again. `chrome-browser-mcp verify` finds what is wrong."
    )]
    NotRunning,
    #[error("The gateway is not serving. {0}")]
    NotServing(String),
    #[error(
        "Access for the client `{0}` was revoked. The user can restore it with `chrome-browser-mcp token {0}`."
    )]
    NoToken(ClientName),
    /// The request was rejected before any tool ran.
    #[error("The gateway answered {status}: {reason}")]
    Refused { status: StatusCode, reason: String },
    #[error("{}", .0.message)]
    Rpc(ErrorData),
    /// The request may have run.
    #[error("The gateway went away before it answered ({0}). Check the page before trying again.")]
    Lost(String),
    #[error("The gateway did not answer in time. Check the page before trying again.")]
    TimedOut,
}

struct Connection {
    sender: SendRequest<String>,
    endpoint: Uri,
}

#[derive(Deserialize)]
struct Answer<T> {
    result: Option<T>,
    error: Option<ErrorData>,
}

impl Relay {
    /// Makes the client's token, if it has none yet.
    pub fn new(home: &Home, client: ClientName) -> io::Result<Self> {
        Tokens::new(home).get_or_create(&client)?;
        Ok(Self { home: home.clone(), client, format: Format::Json, idle: Mutex::default() })
    }

    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// A call that cannot be delivered fails as a tool would, so that the model can read why.
    pub async fn call(
        &self,
        tool: &str,
        arguments: JsonObject,
    ) -> Result<CallToolResult, ErrorData> {
        let error =
            match self.request("tools/call", json!({"name": tool, "arguments": arguments})).await {
                Ok(result) => return Ok(result),
                Err(error) => error,
            };
        let (code, acted) = match &error {
            RelayError::Rpc(error) => return Err(error.clone()),
            RelayError::NotRunning | RelayError::NotServing(_) => ("BROWSER_DISCONNECTED", "no"),
            RelayError::Lost(_) => ("BROWSER_DISCONNECTED", "unknown"),
            RelayError::TimedOut => ("TIMEOUT", "unknown"),
            RelayError::NoToken(_) => ("POLICY_DENIED", "no"),
            RelayError::Refused { status, .. } => match *status {
                StatusCode::UNAUTHORIZED => ("POLICY_DENIED", "no"),
                StatusCode::PAYLOAD_TOO_LARGE => ("INVALID_ARGUMENT", "no"),
                StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => ("BUSY", "no"),
                _ => return Err(ErrorData::internal_error(error.to_string(), None)),
            },
        };
        let details = Output::object().with("acted", acted);
        let error = Sanitized::error(code, &error.to_string(), details);
        Ok(mcp::call_result(error.render(self.format, MAX_RESULT_BYTES)))
    }

    /// Sends one JSON-RPC request, once: a request that may have acted is never repeated.
    pub async fn request<T: DeserializeOwned>(
        &self,
        method: &str,
        params: impl Serialize,
    ) -> Result<T, RelayError> {
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        let posting = tokio::time::timeout(ANSWER_TIMEOUT, self.post(message.to_string()));
        let (status, body) = posting.await.map_err(|_| RelayError::TimedOut)??;
        match serde_json::from_slice(&body) {
            Ok(Answer { result: Some(result), .. }) => Ok(result),
            Err(error) if status.is_success() => Err(lost(error)),
            Ok(Answer { error: Some(error), .. }) if status.is_success() => {
                Err(RelayError::Rpc(error))
            }
            Ok(Answer { error: Some(error), .. }) => {
                Err(RelayError::Refused { status, reason: error.message.into_owned() })
            }
            _ => {
                let reason = String::from_utf8_lossy(&body).trim().chars().take(500).collect();
                Err(RelayError::Refused { status, reason })
            }
        }
    }

    async fn post(&self, message: String) -> Result<(StatusCode, bytes::Bytes), RelayError> {
        // Read the token each time, so that a rotation or a revocation takes effect.
        let token = fs::read_to_string(Tokens::new(&self.home).path(&self.client))
            .map_err(|_| RelayError::NoToken(self.client.clone()))?;
        let mut connection = self.connection().await?;
        let request = Request::post(connection.endpoint.path())
            .header(header::HOST, address(&connection.endpoint))
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::ACCEPT, "application/json, text/event-stream")
            .header("MCP-Protocol-Version", PROTOCOL_VERSION)
            .header("X-Gateway-Token", token.trim())
            .header("X-Gateway-Format", self.format.to_string())
            .body(message)
            .map_err(|_| RelayError::NoToken(self.client.clone()))?;
        let (head, body) =
            connection.sender.send_request(request).await.map_err(lost)?.into_parts();
        let body = body::to_bytes(Body::new(body), MAX_ANSWER).await.map_err(lost)?;
        self.idle().push((connection, Instant::now()));
        Ok((head.status, body))
    }

    async fn connection(&self) -> Result<Connection, RelayError> {
        self.idle().retain(|(_, since)| since.elapsed() < REUSE_FOR);
        loop {
            let Some((mut connection, _)) = self.idle().pop() else { break };
            if connection.sender.ready().await.is_ok() {
                return Ok(connection);
            }
        }
        let endpoint = self.endpoint().await?;
        let connect = async {
            let stream = TcpStream::connect(address(&endpoint)).await.ok()?;
            stream.set_nodelay(true).ok()?;
            http1::handshake(TokioIo::new(stream)).await.ok()
        };
        let (sender, driver) = connect.await.ok_or(RelayError::NotRunning)?;
        tokio::spawn(driver);
        Ok(Connection { sender, endpoint })
    }

    /// Asks over the private socket, so a foreign program on the port is never sent the token.
    async fn endpoint(&self) -> Result<Uri, RelayError> {
        let home = self.home.clone();
        let asking = tokio::task::spawn_blocking(move || control::ask(&home, Purpose::Report));
        let report = asking.await.ok().and_then(Result::ok).ok_or(RelayError::NotRunning)?;
        report.endpoint.and_then(|url| url.parse().ok()).ok_or_else(|| {
            let problems = report.problems.iter().map(|p| format!("{} {}", p.what, p.fix));
            RelayError::NotServing(problems.collect::<Vec<_>>().join(" "))
        })
    }

    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<(Connection, Instant)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn address(endpoint: &Uri) -> &str {
    endpoint.authority().map_or("", |authority| authority.as_str())
}

fn lost(cause: impl ToString) -> RelayError {
    RelayError::Lost(cause.to_string())
}
