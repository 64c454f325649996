//! Guesses what a misspelt name was meant to be.

/// The name that was probably meant.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let distances = names.into_iter().map(|name| (strsim::osa_distance(&typed, name), name));
    let (distance, name) = distances.min()?;
    (distance <= (name.len() / 3).max(1)).then_some(name)
}

/// The nearest name, or else all of them.
pub fn suggest(typed: &str, names: &[&str]) -> String {
    match nearest(typed, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("choose from {}", names.join(", ")),
    }
}
