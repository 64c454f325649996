//! `policy prove`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use miette::{Result, miette};

use super::example::{SolverArgs, UNDECIDED, command, decided, in_words};
use super::report::{count, live_dir, load, show_errors};
use crate::cli::print::{BAD, GOOD, WARN};
use crate::platform::home::Home;
use crate::policy::check;
use crate::policy::proof::{Finding, Outcome, Unused, prove};
use crate::sanitize::visible;

#[derive(clap::Args)]
#[command(after_help = "\
A guarantee stands in a .toml file in the folder:
  [[guarantee]]
  name = \"nothing reads the bank\"
  action = \"read\"
  domain = \"bank.example\"
  expect = \"deny\"

The solver is $CVC5, else cvc5 on PATH.
Exit status: 0 if all holds, 1 with a counterexample or an error, 3 if undecided or there is no solver.")]
pub struct Args {
    /// The folder of .cedar files and .toml guarantees [default: the live one]
    dir: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Default)]
struct Tally {
    guarantees_proved: usize,
    failed: usize,
    undecided: usize,
    unused: usize,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let dir = args.dir.clone().map_or_else(|| live_dir(home), Ok)?;
    let policies = load(home, dir.clone())?;
    let all = check::guarantees(&dir).map_err(|error| {
        show_errors(&error);
        miette!("nothing is proved until these errors are fixed")
    })?;
    let (guarantees, skipped): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|g| g.set_aside_by(&policies).is_none());
    let Some(mut solver) = args.solver.start() else { return Ok(UNDECIDED.into()) };

    for guarantee in &skipped {
        let cause = guarantee.set_aside_by(&policies).unwrap_or_default();
        say!("skipped: {}", visible(&format!("{} ({cause})", guarantee.name), 300));
    }
    let mut tally = Tally::default();
    prove(&policies, &guarantees, &mut solver, &mut |finding| {
        tally.show(finding, args.dir.as_deref())
    });

    let (style, word, status) = match tally {
        Tally { failed: 1.., .. } => (BAD, "failed", ExitCode::FAILURE),
        Tally { undecided: 1.., .. } => (WARN, "undecided", UNDECIDED.into()),
        _ => (GOOD, "ok", ExitCode::SUCCESS),
    };
    let mut facts = vec![format!("{} proved", count(tally.guarantees_proved, "guarantee"))];
    let others =
        [(tally.failed, "failed"), (tally.undecided, "undecided"), (skipped.len(), "skipped")];
    facts.extend(others.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")));
    facts.extend((tally.unused > 0).then(|| count(tally.unused, "warning")));
    say!("{style}{word}{style:#}: {}: {}", dir.display(), facts.join(", "));
    Ok(status)
}

impl Tally {
    fn show(&mut self, finding: Finding, dir: Option<&Path>) {
        match finding {
            Finding::Guarantee(guarantee, outcome) => {
                self.guarantees_proved += usize::from(matches!(outcome, Outcome::Proved));
                self.show_outcome(&visible(&guarantee.name, 200), outcome, dir);
                if guarantee.confines_sender() {
                    say!(
                        "  Its `domain` is the page acted on. `url` or `request` names a destination."
                    );
                }
            }
            Finding::Vacuous(guarantee) => {
                self.failed += 1;
                say!("{BAD}error{BAD:#}: {}", visible(&guarantee.name, 200));
                say!("  No request has all of its facts, so it guarantees nothing.");
            }
            Finding::Evaluates(None, outcome) => {
                self.show_outcome("no rule can fail to evaluate", outcome, dir)
            }
            Finding::Evaluates(Some(rule), outcome) => {
                self.show_outcome(&format!("{rule} cannot fail to evaluate"), outcome, dir);
            }
            Finding::Unused(rule, cause) => {
                self.unused += 1;
                let cause = match cause {
                    Unused::NeverMatches => "can never apply: no request matches it".to_owned(),
                    Unused::Overridden => {
                        "can never apply: a forbid always wins over it".to_owned()
                    }
                    Unused::Undecided(reason) => format!("may be of no use: {reason}"),
                };
                say!("{WARN}warning{WARN:#}: {rule} {cause}");
            }
        }
    }

    fn show_outcome(&mut self, claim: &str, outcome: Outcome, dir: Option<&Path>) {
        match outcome {
            Outcome::Proved => say!("{GOOD}proved{GOOD:#}: {claim}"),
            Outcome::Undecided(reason) => {
                self.undecided += 1;
                say!("{WARN}undecided{WARN:#}: {claim}\n  Reason: {reason}.");
            }
            Outcome::Refuted(example) => {
                self.failed += 1;
                say!("{BAD}false{BAD:#}: {claim}");
                say!("  Counterexample: {}", in_words(&example));
                say!("  That is {}.", decided(&example, &example.decision));
                say!("  {}", command(&example.case, dir));
            }
        }
    }
}
