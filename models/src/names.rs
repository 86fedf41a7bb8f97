//! Names as people type them: letter case never matters, and a slip gets a suggestion.

/// Whether two names are equal, apart from letter case.
pub fn same(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// The index of `name` in `known`, or a message that says which `kind` of name is unknown.
pub fn find<'a, I>(kind: &str, name: &str, known: I) -> Result<usize, String>
where
    I: IntoIterator<Item = &'a str, IntoIter: Clone>,
{
    let known = known.into_iter();
    known
        .clone()
        .position(|other| !other.is_empty() && same(name, other))
        .ok_or_else(|| unknown(kind, name, known))
}

/// The known name that is most like `typed`, if any is near enough to have been meant.
pub fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |other: &str| strsim::jaro_winkler(&typed.to_lowercase(), &other.to_lowercase());
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|near| likeness(near) > 0.8)
}

/// Says that `name` is unknown, with the nearest known name or else all of them.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut seen = std::collections::BTreeSet::new();
    let known: Vec<&str> = known.into_iter().filter(|name| !name.is_empty() && seen.insert(*name)).collect();
    let typed: String = name.chars().take(64).collect();
    let hint = match nearest(&typed, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("expected one of: {}", known.join(", ")),
    };
    format!("unknown {kind} `{}`; {hint}", typed.escape_debug())
}
