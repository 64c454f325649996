//! Each tool as a short series of a [`Call`]'s steps.

mod agent;
mod find;
mod interact;
mod navigate;
mod read;
mod screenshot;
mod tabs;
mod wait;

use std::time::Duration;

use crate::call::{Call, Result};
use crate::catalog::Request;
use crate::sanitize::{Sanitized, fold};
use crate::wire::page::Action;

pub async fn run(call: &Call<'_>, request: Request) -> Result<Sanitized> {
    let output = match request {
        Request::BrowserStatus(_) => tabs::status(call),
        Request::ListTabs(args) => tabs::list(call, args).await,
        Request::GetActiveTab(_) => tabs::active(call).await,
        Request::SearchTabs(args) => tabs::search(call, args).await,
        Request::ReadTab(args) => read::one(call, args).await,
        Request::ReadTabs(args) => read::many(call, args).await,
        Request::FindElements(args) => find::elements(call, args).await,
        Request::WaitFor(args) => wait::until(call, args).await,
        Request::Click(args) => {
            interact::once(call, args.tab_id, Some(args.target.0), Action::Click).await
        }
        Request::Hover(args) => {
            interact::once(call, args.tab_id, Some(args.target.0), Action::Hover).await
        }
        Request::Type(args) => {
            let action = Action::Type { text: args.text.0 };
            interact::once(call, args.tab_id, Some(args.target.0), action).await
        }
        Request::SelectOption(args) => {
            let action = Action::Select { value: args.value.0 };
            interact::once(call, args.tab_id, Some(args.target.0), action).await
        }
        Request::PressKey(args) => {
            let action = Action::Key { key: args.key.0 };
            interact::once(call, args.tab_id, args.target.map(|target| target.0), action).await
        }
        Request::Scroll(args) => {
            let action = Action::Scroll { delta_y: args.delta_y.get() };
            interact::once(call, args.tab_id, args.target.map(|target| target.0), action).await
        }
        Request::FillForm(args) => interact::fill_form(call, args).await,
        Request::Navigate(args) => navigate::to_url(call, args).await,
        Request::NewTab(args) => navigate::new_tab(call, args).await,
        Request::NavigateHistory(args) => navigate::history(call, args).await,
        Request::ActivateTab(args) => navigate::activate(call, args.tab_id).await,
        Request::CloseTab(args) => navigate::close(call, args.tab_id).await,
        Request::SpawnAgent(args) => agent::spawn(call, args).await,
        Request::ReadAgent(args) => agent::read(call, args).await,
        Request::Screenshot(args) => return screenshot::take(call, args.tab_id).await,
    };
    output.map(Sanitized::result)
}

/// The pause before looking again at a page that is changing.
const BREATH: Duration = Duration::from_millis(50);

/// Repeats a read that caught the tab between two documents. Each try is decided afresh.
async fn patiently<T, F: Future<Output = Result<T>>>(attempt: impl Fn() -> F) -> Result<T> {
    let until = tokio::time::Instant::now() + Duration::from_secs(1);
    loop {
        match attempt().await {
            Err(error) if error.is_transient() && tokio::time::Instant::now() < until => {
                tokio::time::sleep(BREATH).await;
            }
            result => return result,
        }
    }
}

/// Whether the text has every word of the query, case and spacing aside. A marker matches only as
/// a whole: the page sieves by raw text, so `red` would tell whether a secret holds those letters.
fn has_words(text: &str, query: &str) -> bool {
    let (text, query) = (fold(text), fold(query));
    let (plain, markers) = without_markers(&text);
    let (words, wanted) = without_markers(&query);
    wanted.iter().all(|marker| markers.contains(marker))
        && words.split(' ').all(|word| plain.contains(word))
}

/// The folded text with a space for each redaction, and the redactions' kinds.
fn without_markers(text: &str) -> (String, Vec<&str>) {
    let mut parts = text.split("[redacted:");
    let (mut plain, mut kinds) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
    for part in parts {
        let (kind, rest) = part.split_once(']').unwrap_or((part, ""));
        kinds.push(kind);
        plain.extend([" ", rest]);
    }
    (plain, kinds)
}
