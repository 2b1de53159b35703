//! Bytes as text.

use encoding_rs::UTF_8;

use crate::support::error::{Error, Result};

/// Decodes a file in UTF-8, or in UTF-16 with a byte-order mark. Every line ending becomes `\n`.
///
/// Any other encoding is an error, since bytes do not tell which one they are in: the `é` of a French list and the `й`
/// of a Russian one are the same byte in the code pages of Windows.
#[doc(hidden)]
pub fn decode_text(bytes: &[u8]) -> Result<String> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    // No text has a NUL, but UTF-16 without its mark is full of them and may otherwise pass for UTF-8.
    match text.find(|character| character == '\0' || is_malformed && character == char::REPLACEMENT_CHARACTER) {
        Some(place) => Err(not_utf8().at(format_args!("line {}", text[..place].matches('\n').count() + 1))),
        None => Ok(text),
    }
}

/// The error for text in an encoding that is not read.
pub(crate) fn not_utf8() -> Error {
    Error::input("the text is not in UTF-8; save the file with that encoding, which a spreadsheet calls `CSV UTF-8`")
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "b 1\naño 2\n";

    fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes_of).collect()
    }

    #[test]
    fn unicode_gives_the_same_text_with_any_line_ending() {
        let marked = format!("\u{feff}{TEXT}");
        for file in [
            TEXT.as_bytes(),
            marked.replace('\n', "\r").as_bytes(),
            &utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
            &utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode_text(file).unwrap(), TEXT);
        }
    }

    #[test]
    fn any_other_encoding_is_refused_with_its_line() {
        let refusal = |file: &[u8]| decode_text(file).unwrap_err().to_string();
        assert!(refusal(b"b 1\r\na\xf1o 2\r\n").starts_with("line 2: the text is not in UTF-8"));
        assert!(refusal(&utf16("b 1\n", u16::to_le_bytes)).starts_with("line 1: the text is not in UTF-8"));
    }
}
