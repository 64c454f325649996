//! Which navigations a command's guard lets through without holding them.

use url::Position;

use super::need::{Judged, Scope, Standing};
use crate::model::web::WebUrl;
use crate::wire::command::{Guard, NavigationAllowance};

impl Scope<'_> {
    /// Passes for the destinations just decided, and for the page's own origin if `open` on it is
    /// settled already. Anything else is held and decided when it comes.
    pub(super) fn guard(&self, judged: &[Judged], page: Option<&WebUrl>) -> Guard {
        let mut passes: Vec<NavigationAllowance> =
            judged.iter().filter_map(|judged| self.pass_for(judged)).collect();
        if let Some(page) = page
            && matches!(
                self.judge(self.to_open(page, false)).standing,
                Standing::Allowed | Standing::Remembered
            )
        {
            passes.push(self.standing_pass(page));
        }
        passes.dedup();
        Guard { id: self.guard, owner: self.client().to_string(), allowances: passes }
    }

    /// `None` unless an `open` was judged. An approval lets through no more than its prompt showed.
    pub(super) fn pass_for(
        &self,
        Judged { need, standing, .. }: &Judged,
    ) -> Option<NavigationAllowance> {
        let url = need.url.as_ref()?;
        Some(match standing {
            Standing::Approved if need.any_query => path(url, false),
            Standing::Approved => exact(url, need.post),
            _ => self.standing_pass(url),
        })
    }

    /// A whole origin passes only where the answer would be the same for each of its URLs.
    fn standing_pass(&self, url: &WebUrl) -> NavigationAllowance {
        if self.policies.path_matters(url.origin()) {
            return path(url, true);
        }
        NavigationAllowance::Origin { origin: url.as_url().origin().ascii_serialization() }
    }
}

fn path(url: &WebUrl, post: bool) -> NavigationAllowance {
    NavigationAllowance::Path { url: up_to(url, Position::AfterPath), post }
}

pub(super) fn exact(url: &WebUrl, post: bool) -> NavigationAllowance {
    NavigationAllowance::Exact { url: up_to(url, Position::AfterQuery), post }
}

fn up_to(url: &WebUrl, end: Position) -> String {
    let url = url.as_url();
    format!("{}{}", url.origin().ascii_serialization(), &url[Position::BeforePath..end])
}
