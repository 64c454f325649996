//! The status, and the lists of tabs.

use crate::VERSION;
use crate::authorize::{CallSite, Inspect};
use crate::browser::tabs_of_each;
use crate::error::{Code, Result, ToolError};
use crate::model::tab::TabId;
use crate::pipeline::call::Call;
use crate::pipeline::request::TabQuery;
use crate::pipeline::search::has_words;
use crate::pipeline::show::ShownTab;
use crate::sanitize::{Clean, Output};
use crate::wire::command::{Fault, Tabs};

type Profiles = Vec<(CallSite, Tabs)>;

/// It answers while access is paused and while versions differ, since it is there to tell that.
pub fn status(call: &Call<'_>) -> Result<Output> {
    let links = call.services.browsers.all();
    let hello = links.first().ok_or_else(ToolError::disconnected)?.hello();
    let site = call.authorizer.in_browser(hello.clone());
    let _allowed = call.authorizer.authorize_unasked(&site, &Inspect)?;
    let profiles: Vec<Clean> = links.iter().map(|link| Clean::own(&link.hello().profile)).collect();
    Ok(Output::object()
        .with("connected", true)
        .with("extensionId", Clean::own(&hello.extension_id))
        .with("extensionVersion", Clean::own(&hello.version))
        .with("mcpVersion", VERSION)
        .with("writeEnabled", !call.services.pause.is_on())
        .with("profiles", profiles))
}

pub async fn list(call: &Call<'_>, query: TabQuery<'_>) -> Result<Output> {
    let (profiles, silent) =
        inspect(call, matches!(query, TabQuery::Active | TabQuery::ActiveId)).await?;
    let output = match query {
        TabQuery::All { window, page } => {
            let (tabs, withheld) = visible(call, profiles, window)?;
            let more = Some(page.end).filter(|&end| end < tabs.len());
            let tabs = tabs.into_iter().take(page.end).skip(page.start).collect();
            listing(call, Output::object(), tabs)
                .with("withheld", withheld)
                .with_some("nextOffset", more)
        }
        // Only sanitized text is matched, so a query cannot test a guess at what is redacted.
        TabQuery::Matching { query, max } => {
            let (mut tabs, _) = visible(call, profiles, None)?;
            tabs.retain(|tab| has_words(&[tab.title.as_str(), tab.url.as_str()].join(" "), query));
            tabs.truncate(max);
            listing(call, Output::object().with("query", Clean::own(query)), tabs)
        }
        TabQuery::Active => Output::object().with("tab", call.show_tab(active(call, profiles)?)),
        TabQuery::ActiveId => {
            let id = u64::from(active(call, profiles)?.tab.id);
            Output::object().with("tab", Output::object().with("tabId", id))
        }
    };
    let note = (!silent.is_empty()).then(|| {
        Clean::own(&format!(
            "These browser profiles did not answer, so their tabs are left out: {}. Ask the user \
             to look at them.",
            silent.join(", ")
        ))
    });
    Ok(output.with_some("note", note))
}

/// The tab as the user left it, once they say that they are done.
pub async fn handed_back(call: &Call<'_>, id: TabId) -> Result<Output> {
    call.authorizer.await_hand_back().await?;
    let tab = match call.locate_unchecked(id).await {
        Ok((link, located)) => {
            Some(call.show_landed(&call.authorizer.in_browser(link.hello()), located.tab)?)
        }
        // A sign-in window often closes itself.
        Err(error) if error.code() == Code::TabNotFound => None,
        Err(error) => return Err(error),
    };
    Ok(Output::object().with("done", true).with("tab", tab))
}

fn active(call: &Call<'_>, profiles: Profiles) -> Result<ShownTab> {
    let none =
        || Code::TabNotFound.because("There is no active tab that you may see. Call list_tabs.");
    let (site, tabs) =
        profiles.into_iter().max_by_key(|(_, tabs)| tabs.focused_at).ok_or_else(none)?;
    let info = tabs.tabs.into_iter().find(|tab| Some(tab.key) == tabs.current).ok_or_else(none)?;
    call.tab(site.run, site.base.profile.clone(), info.clone())?.ok_or(Fault::Restricted)?;
    call.sanitize_tab(&site, info)?.ok_or_else(none)
}

fn listing(call: &Call<'_>, output: Output, tabs: Vec<ShownTab>) -> Output {
    let count = tabs.len();
    let tabs: Vec<Output> = tabs.into_iter().map(|tab| call.show_tab(tab)).collect();
    output.with("tabs", tabs).with("count", count)
}

/// The tabs that the client may see, and how many others there are.
fn visible(
    call: &Call<'_>,
    profiles: Profiles,
    window: Option<i64>,
) -> Result<(Vec<ShownTab>, usize)> {
    let (mut shown, mut withheld) = (Vec::new(), 0);
    for (site, Tabs { tabs, .. }) in profiles {
        for info in tabs.into_iter().filter(|tab| window.is_none_or(|id| tab.window_id == id)) {
            match call.sanitize_tab(&site, info)? {
                Some(tab) => shown.push(tab),
                None => withheld += 1,
            }
        }
    }
    Ok((shown, withheld))
}

/// The tabs of each profile that the client may inspect, and the names of those that did not answer.
async fn inspect(call: &Call<'_>, current: bool) -> Result<(Profiles, Vec<String>)> {
    let (authorizer, links) = (&call.authorizer, call.links()?);
    let mut allowed = Vec::new();
    for link in &links {
        if authorizer.authorize_optional(&authorizer.in_browser(link.hello()), &Inspect)?.is_some()
        {
            allowed.push(link.clone());
        }
    }
    // If none is plainly allowed, the first one's prompt or refusal is the call's.
    if allowed.is_empty() {
        allowed.extend(links.into_iter().next());
    }
    for link in &allowed {
        let _allowed = authorizer.authorize(&authorizer.in_browser(link.hello()), &Inspect).await?;
    }

    let answers = tabs_of_each(&allowed, current, call.deadline.at()).await?;
    let (mut profiles, mut silent) = (Vec::new(), Vec::new());
    for (link, tabs) in allowed.iter().zip(answers) {
        match tabs {
            Some(tabs) => profiles.push((authorizer.in_browser(link.hello()), tabs)),
            None => silent.push(link.hello().profile),
        }
    }
    Ok((profiles, silent))
}
