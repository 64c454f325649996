//! Tells whether two calls are identical, so that a retry finds its prompt.

use serde_json::Value;
use sha2::{Digest as _, Sha256};

pub type Digest = [u8; 32];

/// The digest, and how many bytes it covers. The order of the arguments does not count.
pub fn digest(tool: &str, arguments: &Value) -> (Digest, usize) {
    let mut arguments = arguments.clone();
    crate::catalog::normalize(&mut arguments);
    arguments.sort_all_objects();
    let spelled = format!("{tool} {arguments}");
    (Sha256::digest(&spelled).into(), spelled.len())
}
