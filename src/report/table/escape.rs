//! Users' text stays text in every format.

pub fn html(text: &str) -> String {
    replace(text, |c| "&<>\"'".contains(c).then(|| format!("&#{};", u32::from(c))))
}

pub fn markdown(text: &str) -> String {
    replace(text, |c| r"\`*_[]<>|&~$#!".contains(c).then(|| format!("\\{c}")))
}

fn replace(text: &str, replacement: impl Fn(char) -> Option<String>) -> String {
    text.chars().map(|c| replacement(c).unwrap_or_else(|| c.to_string())).collect()
}
