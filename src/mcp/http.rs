//! Streamable HTTP on one path, with limits on connections and bodies.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rmcp::model::RequestId;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::Server;
use super::admit::Admission;
use crate::gateway::Gateway;
use crate::platform::config::Config;
use crate::platform::tokens::Tokens;
use crate::sanitize::Format;

struct Endpoint {
    admission: Admission,
    server: Server,
    mcp: StreamableHttpService<Server, NeverSessionManager>,
}

/// Set once a connection has carried a request that was admitted.
#[derive(Clone, Default)]
struct Admitted(Arc<AtomicBool>);

/// The parts of a JSON-RPC message that this layer needs.
#[derive(Deserialize)]
struct Envelope<'a> {
    method: Option<String>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cancelled {
    request_id: RequestId,
}

const FORMAT: &str = "x-gateway-format";
const MAX_BODY: usize = 4 * 1024 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a request's headers may take to arrive. This also limits an idle connection.
const HEAD_TIMEOUT: Duration = Duration::from_secs(120);
/// Within the 256 files that a process started by Chrome on macOS may have open.
const MAX_CONNECTIONS: usize = 192;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

/// Never returns.
pub async fn serve(listener: TcpListener, gateway: Arc<Gateway>, config: &Config, tokens: Tokens) {
    let server = Server { gateway, cancellations: Arc::default() };
    let settings = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true);
    let endpoint = Endpoint {
        admission: Admission {
            port: config.port.get(),
            tokens,
            allow_anonymous: config.allow_anonymous,
        },
        server: server.clone(),
        mcp: StreamableHttpService::new(move || Ok(server.clone()), Arc::default(), settings),
    };
    let router = Router::new().route("/mcp", any(handle)).with_state(Arc::new(endpoint));

    let mut connections: VecDeque<(Admitted, JoinHandle<()>)> = VecDeque::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        // Unauthenticated connections are closed first, so they cannot lock a client out.
        connections.retain(|(_, task)| !task.is_finished());
        if connections.len() >= MAX_CONNECTIONS {
            let unauthenticated =
                connections.iter().position(|(admitted, _)| !admitted.0.load(Ordering::Relaxed));
            if let Some((_, oldest)) = connections.remove(unauthenticated.unwrap_or(0)) {
                oldest.abort();
            }
        }

        stream.set_nodelay(true).ok();
        let (admitted, router) = (Admitted::default(), TowerToHyperService::new(router.clone()));
        let mark = admitted.clone();
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(mark.clone());
            router.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIMEOUT)
            .max_buf_size(64 * 1024)
            .serve_connection(TokioIo::new(stream), service);
        connections.push_back((admitted, tokio::spawn(async move { drop(connection.await) })));
    }
}

async fn handle(
    State(endpoint): State<Arc<Endpoint>>,
    Extension(admitted): Extension<Admitted>,
    request: Request,
) -> Response {
    let client = match endpoint.admission.admit(request.headers()) {
        Ok(client) => client,
        Err((status, why)) => return refuse(status, INVALID_REQUEST, why),
    };
    admitted.0.store(true, Ordering::Relaxed);
    endpoint.server.gateway.note_contact(&client);

    let format =
        request.headers().get(FORMAT).map(|value| value.to_str().unwrap_or_default().parse());
    let format: Format = match format.transpose() {
        Ok(format) => format.unwrap_or_default(),
        Err(why) => {
            return refuse(
                StatusCode::BAD_REQUEST,
                INVALID_REQUEST,
                &format!("X-Gateway-Format: {why}"),
            );
        }
    };

    let (mut head, body) = request.into_parts();
    let body = match read(body).await {
        Ok(body) => body,
        Err(response) => return *response,
    };
    if head.method == Method::POST {
        match serde_json::from_slice::<Envelope<'_>>(&body) {
            Ok(Envelope { method: Some(method), params: Some(params) })
                if method == "notifications/cancelled" =>
            {
                if let Ok(Cancelled { request_id }) = serde_json::from_str(params.get()) {
                    endpoint.server.cancellations.cancel(&client, &request_id);
                }
            }
            Err(error) if !error.is_data() => {
                return refuse(
                    StatusCode::BAD_REQUEST,
                    PARSE_ERROR,
                    &format!("The body is not JSON: {error}."),
                );
            }
            _ => {}
        }
    }
    head.extensions.insert(client);
    head.extensions.insert(format);
    endpoint.mcp.handle(Request::from_parts(head, Body::from(body))).await.map(Body::new)
}

async fn read(body: Body) -> Result<Bytes, Box<Response>> {
    let (status, why) = match timeout(BODY_TIMEOUT, to_bytes(body, MAX_BODY)).await {
        Ok(Ok(body)) => return Ok(body),
        Ok(Err(_)) => {
            (StatusCode::PAYLOAD_TOO_LARGE, "The body is cut short, or larger than 4 MiB.")
        }
        Err(_) => (StatusCode::REQUEST_TIMEOUT, "The body did not arrive within 10 seconds."),
    };
    Err(refuse(status, INVALID_REQUEST, why).into())
}

fn refuse(status: StatusCode, code: i32, message: &str) -> Response {
    let body =
        json!({ "jsonrpc": "2.0", "id": null, "error": { "code": code, "message": message } });
    let mut response =
        (status, [(CONTENT_TYPE, "application/json")], body.to_string()).into_response();
    if status == StatusCode::UNAUTHORIZED {
        // Without `resource_metadata`, which would send a client looking for OAuth.
        response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}
