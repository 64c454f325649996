//! `policy diff`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use miette::Result;

use super::example::{SolverArgs, UNDECIDED, command, decided, in_words};
use super::report::{live_dir, load};
use crate::cli::print::{BOLD, GOOD, WARN};
use crate::platform::home::Home;
use crate::policy::proof::{Change, Difference, diff};
use crate::policy::{Decision, Verdict};
use crate::sanitize::visible;

#[derive(clap::Args)]
#[command(after_help = "\
Both folders are judged with the grants and the managed rules.
The solver is $CVC5, else cvc5 on PATH.
Exit status: 0 whether or not they differ, 1 on an error, 3 if undecided or there is no solver.")]
pub struct Args {
    /// The folder of draft rules, to compare with the live one
    dir: PathBuf,
    #[command(flatten)]
    solver: SolverArgs,
}

pub fn run(args: &Args, home: &Home) -> Result<ExitCode> {
    let (live, draft) = (load(home, live_dir(home)?)?, load(home, args.dir.clone())?);
    let Some(mut solver) = args.solver.start() else { return Ok(UNDECIDED.into()) };
    let all = diff(&live, &draft, &mut solver);

    for same in all.found.chunk_by(|a, b| a.change == b.change) {
        let Some(Difference { change, .. }) = same.first() else { continue };
        say!("{BOLD}{}:{BOLD:#}", heading(change));
        same.iter().for_each(|difference| show(difference, &args.dir));
        if all.cut_short.contains(change) {
            say!("  There are more.");
        }
    }
    for same in all.undecided.chunk_by(|a, b| (&a.0, &a.2) == (&b.0, &b.2)) {
        let Some((change, _, reason)) = same.first() else { continue };
        let actions: Vec<_> = same.iter().map(|(_, action, _)| *action).collect();
        say!(
            "{WARN}undecided{WARN:#}: {} ({})\n  Reason: {reason}.",
            heading(change),
            actions.join(", ")
        );
    }
    if !all.undecided.is_empty() {
        return Ok(UNDECIDED.into());
    }
    if all.found.is_empty() {
        say!(
            "{GOOD}equivalent{GOOD:#}: {} treats every request as the live rules do",
            args.dir.display()
        );
    }
    Ok(ExitCode::SUCCESS)
}

fn heading(change: &Change) -> String {
    match change {
        Change::Newly(Verdict::Allow) => "Newly allows".to_owned(),
        Change::Newly(Verdict::Ask) => "Newly asks".to_owned(),
        Change::Newly(Verdict::Deny) => "Newly denies".to_owned(),
        Change::Prompt => "Offers other answers in a prompt".to_owned(),
        Change::Redaction => "Changes where a reveal rule fails, which refuses the call".to_owned(),
        Change::Mask { annotation, value, in_draft } => {
            let start = if *in_draft { "Newly masks" } else { "No longer masks" };
            visible(&format!("{start} @{annotation}({value:?})"), 300)
        }
    }
}

fn show(Difference { change, example, before, actions }: &Difference, dir: &Path) {
    let offers = |decision: &Decision| match change {
        Change::Prompt => format!(", offering {}", super::explain::offers(decision)),
        _ => String::new(),
    };
    say!("  {}", actions.join(", "));
    say!("    Example: {}", in_words(example));
    say!("    Live:    {}{}", decided(example, before), offers(before));
    say!("    Draft:   {}{}", decided(example, &example.decision), offers(&example.decision));
    say!("    {}", command(&example.case, Some(dir)));
}
