//! Runs cvc5, and puts formulas to it through Cedar's symbolic compiler.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::error::Error;
use std::ffi::OsString;
use std::time::{Duration, Instant};
use std::{env, io, iter};

use cedar_policy::{EvalResult, Policy, RequestEnv, Schema};
use cedar_policy_core::ast::{Pattern, PatternElem};
use cedar_policy_symcc::solver::LocalSolver;
use cedar_policy_symcc::term::{Term, TermPrim, TermVar};
use cedar_policy_symcc::term_factory::{self as factory, record_of};
use cedar_policy_symcc::term_type::TermType;
use cedar_policy_symcc::{CedarSymCompiler, CompiledPolicy, SymEnv, err};
use tokio::process::Command;
use tokio::runtime::{Builder, Runtime};

use super::fact::{Atom, Fact, Glob, NUMBERS};
use super::formula::{Formula, Formulas, Node};

const VARIABLE: &str = "CVC5";

/// The library gives a model only as a request that some policy matches. So the question is that
/// policy's one condition, and the values to be read are the rest of the context.
const SCHEMA: &str =
    "entity E; action ask appliesTo { principal: E, resource: E, context: { goal: Bool } };";
const POLICY: &str = "permit (principal, action, resource) when { context.goal };";

/// The process is killed when this is dropped, and after any failure.
pub struct Solver {
    program: OsString,
    limit: Duration,
    process: Option<CedarSymCompiler<LocalSolver>>,
    runtime: Runtime,
}

#[derive(Debug, thiserror::Error)]
pub enum SolverError {
    #[error(
        "this needs the cvc5 solver, 1.3.1 or later, on PATH or in ${VARIABLE} ({0}). \
         Linux: unpack a build from https://github.com/cvc5/cvc5/releases. \
         macOS: brew install --cask cvc5/cvc5/cvc5"
    )]
    Missing(String),
    #[error("the solver gave no answer within {} s", .0.as_secs())]
    TimedOut(Duration),
    #[error("the solver gave up")]
    GaveUp,
    #[error("the solver failed: {0}")]
    Failed(String),
}

/// Values under which a formula holds.
#[derive(Default)]
pub(super) struct Model {
    pub true_atoms: BTreeSet<Formula>,
    pub numbers: BTreeMap<Fact, i64>,
}

impl Solver {
    /// Each question gets that much time. It tries the solver out, on what old versions lack.
    pub fn start(limit: Duration) -> Result<Self, SolverError> {
        let named = env::var_os(VARIABLE).filter(|path| !path.is_empty());
        Self::start_program(named.unwrap_or("cvc5".into()), limit)
    }

    pub(super) fn start_program(program: OsString, limit: Duration) -> Result<Self, SolverError> {
        let runtime = Builder::new_current_thread().enable_all().build().map_err(|e| failed(&e))?;
        let mut solver = Self { program, limit, process: None, runtime };
        let (f, count) = (Formulas::new(), Fact::WordCount.number());
        let overflows = f.atom(Atom::Number(factory::bvsaddo(count, 1.into())));
        let name = solver.program.display().to_string();
        match solver.solve(&f, overflows, &[], Instant::now() + limit) {
            Ok(Some(model)) if model.numbers.get(&Fact::WordCount) == Some(&i64::MAX) => Ok(solver),
            Ok(_) => Err(SolverError::Missing(format!("{name} gave a wrong answer"))),
            Err(SolverError::Failed(cause)) => {
                Err(SolverError::Missing(format!("{name}: {cause}")))
            }
            Err(error) => Err(error),
        }
    }

    pub(super) fn limit(&self) -> Duration {
        self.limit
    }

    /// `None` if the formula cannot hold. The model tells which of `atoms` are true.
    pub(super) fn solve(
        &mut self,
        formulas: &Formulas,
        formula: Formula,
        atoms: &[Formula],
        deadline: Instant,
    ) -> Result<Option<Model>, SolverError> {
        let mut terms = Terms { formulas, known: HashMap::new() };
        let goal = factory::and(terms.term(formula), terms.links(formula));
        let name = |atom: &Formula| format!("atom {}", atom.node);
        let fields = atoms.iter().map(|atom| (name(atom).into(), terms.term(*atom)));
        let numbers = NUMBERS.map(|fact| (format!("{fact:?}").into(), fact.number()));
        let context = record_of(fields.chain(numbers).chain([("goal".into(), goal)]));
        let question = question(context).map_err(|error| failed(&*error))?;

        let (limit, _entered) = (self.limit, self.runtime.enter());
        let mut process = self.process.take().map_or_else(|| spawn(&self.program, limit), Ok)?;
        let asking = process.check_never_matches_with_counterexample_opt(&question);
        let answer = match self.runtime.block_on(tokio::time::timeout_at(deadline.into(), asking)) {
            Ok(Ok(answer)) => answer,
            Ok(Err(err::Error::SolverUnknown)) => return Err(SolverError::GaveUp),
            // It would print the whole question.
            Ok(Err(err::Error::ModelInvalid { .. })) => {
                return Err(SolverError::Failed("its answer is wrong".to_owned()));
            }
            Ok(Err(error)) => return Err(failed(&error)),
            Err(_) => return Err(SolverError::TimedOut(limit)),
        };
        self.process = Some(process);
        Ok(answer.map(|found| {
            let value = |name: &str| found.request.context()?.get(name);
            let is_true = |atom: &Formula| value(&name(atom)) == Some(EvalResult::Bool(true));
            let number = |fact| match value(&format!("{fact:?}"))? {
                EvalResult::Long(number) => Some((fact, number)),
                _ => None,
            };
            Model {
                true_atoms: atoms.iter().copied().filter(is_true).collect(),
                numbers: NUMBERS.into_iter().filter_map(number).collect(),
            }
        }))
    }
}

fn spawn(
    program: &OsString,
    limit: Duration,
) -> Result<CedarSymCompiler<LocalSolver>, SolverError> {
    let mut command = Command::new(program);
    // Its own limit ends a solver that outlives this process. Otherwise ours comes first.
    let own_limit = format!("--tlimit-per={}", (limit + Duration::from_secs(1)).as_millis());
    command.args(["--lang", "smt", &own_limit]).kill_on_drop(true);
    let solver = LocalSolver::from_command(&mut command).map_err(|error| {
        let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
        cause.map_or_else(|| failed(&error), |cause| failed(cause))
    })?;
    CedarSymCompiler::new(solver).map_err(|error| failed(&error))
}

fn question(context: Term) -> Result<CompiledPolicy, Box<dyn Error>> {
    let (schema, policy): (Schema, Policy) = (SCHEMA.parse()?, POLICY.parse()?);
    let request = RequestEnv::new("E".parse()?, r#"Action::"ask""#.parse()?, "E".parse()?);
    let mut symbols = SymEnv::new(&schema, &request)?;
    symbols.request.context = context;
    Ok(CompiledPolicy::compile_with_custom_symenv(&policy, &request, &schema, symbols)?)
}

fn failed(error: &dyn Error) -> SolverError {
    let causes = iter::successors(Some(error), |&error| error.source()).map(ToString::to_string);
    let text = causes.collect::<Vec<_>>().join(": ");
    SolverError::Failed(crate::sanitize::visible(&text.replace('\n', " "), 200))
}

/// The compiler's term for each formula.
struct Terms<'a> {
    formulas: &'a Formulas,
    known: HashMap<usize, Term>,
}

impl Terms<'_> {
    fn term(&mut self, formula: Formula) -> Term {
        let term = match (self.known.get(&formula.node), self.formulas.node(formula)) {
            (Some(known), _) => known.clone(),
            (None, Node::All(parts)) => {
                all(&parts.iter().map(|p| self.term(*p)).collect::<Vec<_>>())
            }
            (None, Node::Atom(atom)) => match &*atom {
                Atom::Number(comparison) => comparison.clone(),
                Atom::Like(fact, glob) => factory::string_like(text(*fact), pattern(glob).into()),
                _ => TermVar { id: formula.node.to_string().into(), ty: TermType::Bool }.into(),
            },
        };
        self.known.insert(formula.node, term.clone());
        if formula.negated { factory::not(term) } else { term }
    }

    /// A text is a string to the solver only where `like` tests it, since strings are slow.
    fn links(&mut self, formula: Formula) -> Term {
        let atoms = self.formulas.atoms_in(formula);
        let likes = atoms.iter().filter(|(_, atom)| matches!(**atom, Atom::Like(..)));
        let strings: BTreeSet<_> = likes.filter_map(|(_, atom)| atom.fact()).collect();
        let links = atoms.iter().filter_map(|(formula, atom)| match &**atom {
            Atom::Equals(fact, value) if strings.contains(fact) => {
                let equal = factory::eq(text(*fact), Term::Prim(TermPrim::String(value.into())));
                Some(factory::implies(self.term(*formula), equal))
            }
            _ => None,
        });
        all(&links.collect::<Vec<_>>())
    }
}

/// Balanced, since the library recurses over it.
fn all(terms: &[Term]) -> Term {
    match terms {
        [] => true.into(),
        [only] => only.clone(),
        _ => {
            let (left, right) = terms.split_at(terms.len() / 2);
            factory::and(all(left), all(right))
        }
    }
}

fn text(fact: Fact) -> Term {
    fact.variable(TermType::String)
}

fn pattern(glob: &Glob) -> Pattern {
    let pieces: Vec<Vec<_>> =
        glob.pieces().map(|p| p.chars().map(PatternElem::Char).collect()).collect();
    pieces.join(&PatternElem::Wildcard).into()
}
