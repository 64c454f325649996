//! What each check is given.

use cedar_policy::Policy;

use crate::policy::footprint::RuleFootprint;
use crate::policy::source::Source;
use crate::policy::syntax::Statement;

/// One rule, as written and as Cedar understands it.
pub struct Subject<'a> {
    pub source: &'a Source,
    pub statement: &'a Statement<'a>,
    pub policy: &'a Policy,
    pub footprint: &'a RuleFootprint,
}
