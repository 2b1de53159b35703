//! Users' text stays text in every format.

pub(super) fn html(text: &str) -> String {
    replace(text, |c| "&<>\"'".contains(c).then(|| format!("&#{};", u32::from(c))))
}

pub(super) fn markdown(text: &str) -> String {
    replace(text, |c| r"\`*_[]<>|&~$#!".contains(c).then(|| format!("\\{c}")))
}

pub(super) fn latex(text: &str) -> String {
    replace(text, |c| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => Some(format!("\\{c}")),
        '\\' => Some(r"\textbackslash{}".into()),
        '~' => Some(r"\textasciitilde{}".into()),
        '^' => Some(r"\textasciicircum{}".into()),
        '<' => Some(r"\textless{}".into()),
        '>' => Some(r"\textgreater{}".into()),
        '|' => Some(r"\textbar{}".into()),
        '±' => Some(r"$\pm$".into()),
        '≈' => Some(r"$\approx$".into()),
        // Braces keep these from being read as an argument of `\\`, or joined into a ligature.
        '[' | ']' | '*' | '`' => Some(format!("{{{c}}}")),
        _ => None,
    })
    .replace("--", "-{}-")
}

fn replace(text: &str, replacement: impl Fn(char) -> Option<String>) -> String {
    text.chars().map(|c| replacement(c).unwrap_or_else(|| c.to_string())).collect()
}
