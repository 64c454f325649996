//! Reads the files that people edit, however their editor saved them.

use std::io;
use std::path::Path;

/// The file's text, without a byte order mark and with `\n` line ends.
pub fn read(path: &Path) -> io::Result<String> {
    decode(&std::fs::read(path)?)
}

/// Takes UTF-8, or UTF-16 with a byte order mark. Any other encoding would be a guess.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => utf8(rest)?,
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf8(bytes: &[u8]) -> io::Result<String> {
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let line = 1 + bytes.iter().take(error.valid_up_to()).filter(|&&b| b == b'\n').count();
        invalid(format!("line {line} is not UTF-8: save the file as UTF-8"))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> io::Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    String::from_utf16(&units)
        .ok()
        .filter(|_| odd.is_empty())
        .ok_or_else(|| invalid("it is damaged UTF-16: save the file as UTF-8".to_owned()))
}

fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn common_encodings_and_line_ends_read_the_same() {
        let utf16: Vec<u8> = "\u{FEFF}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["é\nb".as_bytes(), "\u{FEFF}é\r\nb".as_bytes(), "é\rb".as_bytes(), &utf16]
        {
            assert_eq!(decode(bytes).unwrap(), "é\nb");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        assert!(decode(b"ok\ncaf\xE9").unwrap_err().to_string().starts_with("line 2 "));
    }
}
