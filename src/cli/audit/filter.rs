//! Which calls `audit` shows.

use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ZonedDateTime, civil};

use crate::audit::Record;
use crate::model::client::ClientName;
use crate::model::web::{Host, Origin};
use crate::policy::Verdict;

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filter {
    /// Calls by this client
    #[arg(long, value_name = "NAME")]
    client: Option<ClientName>,
    /// Calls that touched this domain or a name under it; a URL will do
    #[arg(long, value_name = "DOMAIN", value_parser = site)]
    site: Option<Host>,
    /// Calls that got this decision
    #[arg(long)]
    decision: Option<Decision>,
    /// Calls from this time on: 30m, 2h, 7d, 2026-03-01, "2026-03-01 14:00" or RFC 3339
    #[arg(long, value_name = "TIME", value_parser = time)]
    since: Option<Timestamp>,
    /// Calls before this time
    #[arg(long, value_name = "TIME", value_parser = time)]
    until: Option<Timestamp>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Decision {
    Allow,
    Ask,
    Deny,
}

impl Filter {
    pub fn matches(&self, record: &Record) -> bool {
        let checked = record.checks.iter().filter_map(|check| check.origin.as_ref());
        let mut hosts = record.origin.iter().chain(checked).map(Origin::host);
        self.client.as_ref().is_none_or(|client| *client == record.client)
            && self.site.as_ref().is_none_or(|site| hosts.any(|host| host.is_within(site.as_str())))
            && self.decision.is_none_or(|decision| record.decision == Some(decision.into()))
            && self.since.is_none_or(|since| record.time >= since)
            && self.until.is_none_or(|until| record.time < until)
    }
}

impl From<Decision> for Verdict {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::Allow => Self::Allow,
            Decision::Ask => Self::Ask,
            Decision::Deny => Self::Deny,
        }
    }
}

fn site(text: &str) -> Result<Host, String> {
    let text = text.trim().trim_start_matches("*.");
    let url = if text.contains("://") { text.to_owned() } else { format!("https://{text}") };
    let origin = url.parse::<Origin>().map_err(|error| format!("not a domain or URL: {error}"))?;
    Ok(origin.host().clone())
}

/// A time without an offset is local, like the times in the table.
fn time(text: &str) -> Result<Timestamp, String> {
    let local = || text.parse::<civil::DateTime>()?.to_zoned_datetime(TimeZone::system());
    let ago = || ZonedDateTime::now().checked_sub(text.parse::<Span>()?.abs());
    text.parse()
        .or_else(|_| local().or_else(|_| ago()).map(|time| time.timestamp()))
        .map_err(|_| "give a span such as 30m or 7d, or a date such as 2026-03-01".to_owned())
}
