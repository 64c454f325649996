//! Which navigations a command's guard lets through without holding them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use url::Position;

use super::evaluator::Evaluator;
use super::proof::MAX_URL_BYTES;
use super::requirement::{Evaluated, Requirement, Status};
use crate::model::web::WebUrl;
use crate::platform::sync::arbitrary;
use crate::wire::command::{Guard, NavigationAllowance};
use crate::wire::requests::RequestRules;

/// It starts anywhere, so that a guard is never taken for one of an earlier host.
static NEXT_GUARD: LazyLock<AtomicU32> = LazyLock::new(|| AtomicU32::new(arbitrary() as u32));

/// A new guard for one step. Whatever it has no allowance for is held, and decided when it comes.
pub fn guard(
    evaluator: &Evaluator<'_>,
    mut allowances: Vec<NavigationAllowance>,
    requests: RequestRules,
) -> Guard {
    allowances.dedup();
    allowances.retain(|allowance| match allowance {
        NavigationAllowance::Origin { .. } => true,
        NavigationAllowance::Path { url, .. } | NavigationAllowance::Exact { url, .. } => {
            url.len() <= MAX_URL_BYTES
        }
    });
    let owner = evaluator.site.base.client.to_string();
    Guard { id: NEXT_GUARD.fetch_add(1, Ordering::Relaxed), owner, allowances, requests }
}

/// The allowance for an `open` that was just allowed. An approval lets through no more than its
/// prompt showed.
pub fn for_decided(evaluator: &Evaluator<'_>, open: &Evaluated) -> Option<NavigationAllowance> {
    let url = open.requirement.destination()?;
    Some(match open.status {
        Status::Approved if open.requirement.any_query => path(url, false),
        Status::Approved => exact(url, open.requirement.post),
        _ => widest(evaluator, url),
    })
}

/// The allowance for a page to navigate within its own site, if `open` there needs no prompt.
pub fn for_page(evaluator: &Evaluator<'_>, page: &WebUrl) -> Option<NavigationAllowance> {
    let status = evaluator.evaluate(Requirement::open(page, false)).status;
    matches!(status, Status::Allowed | Status::Remembered).then(|| widest(evaluator, page))
}

pub fn exact(url: &WebUrl, post: bool) -> NavigationAllowance {
    NavigationAllowance::Exact { url: up_to(url, Position::AfterQuery), post }
}

pub fn origin(url: &WebUrl) -> NavigationAllowance {
    NavigationAllowance::Origin { origin: url.as_url().origin().ascii_serialization() }
}

/// A whole origin is allowed only if the policy would give the same answer for each of its URLs.
fn widest(evaluator: &Evaluator<'_>, url: &WebUrl) -> NavigationAllowance {
    if evaluator.policies.path_matters(url.origin()) { path(url, true) } else { origin(url) }
}

fn path(url: &WebUrl, post: bool) -> NavigationAllowance {
    NavigationAllowance::Path { url: up_to(url, Position::AfterPath), post }
}

fn up_to(url: &WebUrl, end: Position) -> String {
    let url = url.as_url();
    format!("{}{}", url.origin().ascii_serialization(), &url[Position::BeforePath..end])
}
