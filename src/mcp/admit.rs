//! Admits an HTTP request by its Host and Origin headers and its token.

use axum::http::header::{AUTHORIZATION, HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue, StatusCode};

use crate::model::client::ClientName;
use crate::platform::tokens::Tokens;

pub struct Admission {
    pub port: u16,
    pub tokens: Tokens,
    pub allow_anonymous: bool,
}

pub type Rejection = (StatusCode, &'static str);

const TOKEN: &str = "x-gateway-token";

impl Admission {
    pub fn admit(&self, headers: &HeaderMap) -> Result<ClientName, Rejection> {
        // A page that rebinds its own name to 127.0.0.1 still sends that name.
        let hosts = headers.get_all(HOST);
        if hosts.iter().count() != 1 || !hosts.iter().all(|host| self.is_own(host, "")) {
            return Err((StatusCode::FORBIDDEN, "The Host header must be this loopback address."));
        }
        if !headers.get_all(ORIGIN).iter().all(|origin| self.is_own(origin, "http://")) {
            return Err((StatusCode::FORBIDDEN, "Requests from web pages are refused."));
        }
        let token = headers.get(TOKEN).map(HeaderValue::as_bytes).or_else(|| bearer(headers));
        let client = match token {
            Some(token) => self.tokens.identify(token.trim_ascii()),
            None => self.allow_anonymous.then(ClientName::anonymous),
        };
        client.ok_or((
            StatusCode::UNAUTHORIZED,
            "Send a token in X-Gateway-Token or as a Bearer token. `chrome-browser-mcp token NAME` prints one.",
        ))
    }

    fn is_own(&self, value: &HeaderValue, scheme: &str) -> bool {
        let value = value.to_str().unwrap_or_default().to_ascii_lowercase();
        let Some(authority) = value.strip_prefix(scheme) else { return false };
        let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
        matches!(host, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }
}

fn bearer(headers: &HeaderMap) -> Option<&[u8]> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.as_bytes().split_at_checked(7)?;
    scheme.eq_ignore_ascii_case(b"bearer ").then_some(token)
}
