//! Why a selector is refused.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SelectorError {
    /// It is no selector at all. A caller's target is then only a name.
    #[error("{0}")]
    Syntax(String),
    /// It is a selector, but could test something that the caller may not see.
    #[error("{0}")]
    Unsafe(String),
}
