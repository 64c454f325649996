//! How the file that Chrome's PDF viewer shows gets from its frame to the host.

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum PdfChunk {
    /// The file is still being fetched.
    Pending,
    /// The next bytes in base64, at most `PDF_CHUNK_BYTES` of them.
    Data {
        base64: String,
        last: bool,
    },
    Failed {
        reason: FetchFailure,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum FetchFailure {
    /// It has more than `MAX_PDF_BYTES`.
    TooLarge,
    /// The server answered with a redirect, an error or something that is no PDF.
    NotServedAgain,
    /// The page has revoked the `blob:` URL.
    Revoked,
    Network,
}
