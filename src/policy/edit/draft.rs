//! The text of the rules that `edit` writes. Whatever came from outside is inside a quoted string.

use crate::model::client::ClientName;
use crate::model::web::Host;
use crate::policy::rule_file::RuleFile;
use crate::policy::syntax::quote;

/// The clients, hosts and paths that a rule is about.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub hosts: Vec<Host>,
    /// `None` is every client.
    pub client: Option<ClientName>,
    /// From `typed::parse_path`. `None` is every path.
    pub path: Option<String>,
    /// The rule is about reading alone.
    pub reading: bool,
}

/// A rule that is not written yet.
pub(super) struct Draft {
    /// Says the kind and scope of the rule, so the same command finds its rule again.
    id: String,
    text: String,
    /// What the rule does, for the user.
    summary: String,
    /// Rules from earlier commands that say the opposite about the same scope.
    undoes: Vec<Self>,
    /// Whether it takes the place of a different rule with its id.
    replaces: bool,
}

const ALL_BUT_READING: [&str; 4] = ["interact", "open", "close", "spawn"];

impl Draft {
    /// One permit. For reading alone, also a forbid of the rest, which would otherwise ask.
    pub fn allow(scope: &Scope, host: &Host) -> Vec<Self> {
        let [full, reading, nothing_else, block, block_reading] = Self::kinds(scope, host);
        if scope.reading {
            vec![Self { undoes: vec![full, block, block_reading], ..reading }, nothing_else]
        } else {
            vec![Self { undoes: vec![reading, nothing_else, block, block_reading], ..full }]
        }
    }

    pub fn block(scope: &Scope, host: &Host) -> Self {
        let [full, reading, _, block, block_reading] = Self::kinds(scope, host);
        if scope.reading { block_reading } else { Self { undoes: vec![full, reading], ..block } }
    }

    /// A forbid of everything outside the scope.
    pub fn confine(scope: &Scope) -> Self {
        let domains: Vec<_> = scope.hosts.iter().map(domain).collect();
        let mut inside = format!("resource in [{}]", domains.join(", "));
        if let Some(path) = &scope.path {
            inside = format!("{inside} && ({})", under(path));
        }
        let sites: Vec<_> = scope.hosts.iter().map(|host| place(scope, host)).collect();
        let summary = format!("{} is confined to {}.", who(scope), sites.join(", "));
        let id = format!("confine:{}", scope.client.as_ref().map_or("*", |name| name.as_str()));
        let text = format!(
            "@id({})\n@reason({})\nforbid ({}, action, resource is Origin)\nunless {{ {inside} }};",
            quote(&id),
            quote(&summary),
            principal(scope),
        );
        Self { id, text, summary, undoes: Vec::new(), replaces: true }
    }

    /// A forbid that asks before every write elsewhere, once the client has read this domain.
    pub fn sensitive(host: &Host) -> Self {
        let id = format!("sensitive:{host}");
        let text = format!(
            "@id({})\n@reason({})\n@remember\nforbid (\n  principal,\n  action in [Action::\"interact\", Action::\"open\", Action::\"spawn\"],\n  resource\n)\nwhen {{ context.hasRead.contains({domain}) }}\nunless {{ resource in {domain} || context.approved }};",
            quote(&id),
            quote(&format!("This client has read {host} lately.")),
            domain = domain(host),
        );
        let summary = format!("Once a client has read {host}, each of its writes elsewhere asks.");
        Self { id, text, summary, undoes: Vec::new(), replaces: false }
    }

    /// Returns a sentence for each change. A rule that the user has edited is left as it is.
    pub fn write_to(&self, file: &mut RuleFile) -> Vec<String> {
        let mut notes = vec![self.summary.clone()];
        for old in &self.undoes {
            if file.rule(&old.id) == Some(&old.text) && file.remove(&old.id) {
                let effect = if old.text.contains("\nforbid (") { "forbid" } else { "permit" };
                notes.push(format!("Removed the earlier {effect}, {}.", old.id));
            }
        }
        match file.rule(&self.id) {
            None => file.append(&self.text),
            Some(old) if old == self.text => notes.push("That rule was there already.".to_owned()),
            Some(_) if self.replaces => {
                file.comment_out(&self.id);
                file.append(&self.text);
                notes.push("The earlier list no longer counts; it stays as a comment.".to_owned());
            }
            Some(_) => {
                let id = &self.id;
                notes = vec![format!("You have edited the rule {id}, so it stays as it is.")];
            }
        }
        notes
    }

    /// Every rule that a command can write about one host.
    fn kinds(scope: &Scope, host: &Host) -> [Self; 5] {
        let (who, place) = (who(scope), place(scope, host));
        let rule = |kind, effect, actions: &[&str], says: &str| {
            Self::new(scope, host, kind, effect, actions, format!("{who} {says} {place}."))
        };
        let work = ["see", "read", "interact", "open"];
        [
            rule("allow", "permit", &work, "may read, operate and open"),
            rule("allow-reading", "permit", &["see", "read"], "may read"),
            rule("only-reading", "forbid", &ALL_BUT_READING, "is kept from acting on"),
            rule("block", "forbid", &[], "is blocked from"),
            rule("block-reading", "forbid", &["read", "capture"], "is blocked from reading"),
        ]
    }

    /// No actions means all of them.
    fn new(
        scope: &Scope,
        host: &Host,
        kind: &str,
        effect: &str,
        actions: &[&str],
        summary: String,
    ) -> Self {
        let path = scope.path.as_deref().unwrap_or_default();
        let client = scope.client.as_ref().map_or_else(String::new, |name| format!("{name}@"));
        let id = format!("{kind}:{client}{host}{path}");
        let actions: Vec<_> = actions.iter().map(|name| format!("Action::\"{name}\"")).collect();
        let action = match actions.as_slice() {
            [] => "action".to_owned(),
            _ => format!("action in [{}]", actions.join(", ")),
        };
        let reason = match effect {
            "forbid" => format!("@reason({})\n", quote(&summary)),
            _ => String::new(),
        };
        // When in doubt, a block covers more and a permit less.
        let condition = match &scope.path {
            None => String::new(),
            Some(path) if kind.starts_with("block") => {
                format!("\nwhen {{\n  {}\n}}", starting(path))
            }
            Some(path) => format!("\nwhen {{ {} }}", under(path)),
        };
        let text = format!(
            "@id({})\n{reason}{effect} (\n  {},\n  {action},\n  resource in {}\n){condition};",
            quote(&id),
            principal(scope),
            domain(host),
        );
        Self { id, text, summary, undoes: Vec::new(), replaces: false }
    }
}

fn principal(scope: &Scope) -> String {
    match &scope.client {
        Some(name) => format!("principal == Client::{}", quote(name.as_str())),
        None => "principal".to_owned(),
    }
}

fn domain(host: &Host) -> String {
    format!("Domain::{}", quote(host.as_str()))
}

/// That path and what is below it.
fn under(path: &str) -> String {
    format!("context.path == {} || context.path like {}", quote(path), prefix(&format!("{path}/")))
}

/// Any path that starts so, and any such route in a fragment, with or without its slash.
fn starting(path: &str) -> String {
    let (rooted, bare) = (prefix(path), prefix(path.trim_start_matches(['/', '!'])));
    format!(
        "context.path like {rooted} ||\n  context.fragment like {rooted} ||\n  context.fragment like {bare}"
    )
}

/// A `like` pattern whose only wildcard is at its end.
fn prefix(text: &str) -> String {
    format!("\"{}*\"", text.escape_debug().to_string().replace('*', "\\*"))
}

fn who(scope: &Scope) -> String {
    scope.client.as_ref().map_or_else(|| "Every client".to_owned(), |name| format!("Client {name}"))
}

fn place(scope: &Scope, host: &Host) -> String {
    format!("{host}{}", scope.path.as_deref().unwrap_or_default())
}
