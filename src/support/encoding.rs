//! Bytes as text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a file as people save it: UTF-8, UTF-16 or Windows-1252, with any line endings.
pub fn decode_text(bytes: &[u8]) -> String {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// The likely encoding. The crates that detect one miss UTF-16 without a byte-order mark.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // Such text is valid UTF-8; its NULs give it away.
    let nuls_from = |start: usize| bytes.iter().take(512).skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let many = bytes.len().min(512) / 16;
    match (nuls_from(0), nuls_from(1)) {
        (even, odd) if odd > even.max(many) => UTF_16LE,
        (even, _) if even > many => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let text = "año 1\nb 2\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [&[0xff, 0xfe], &little[..]].concat();
        let files: [&[u8]; 6] =
            [text.as_bytes(), &little, &big, &marked, b"a\xf1o 1\r\nb 2\r\n", "\u{feff}año 1\rb 2\r".as_bytes()];
        for file in files {
            assert_eq!(decode_text(file), text);
        }
    }
}
