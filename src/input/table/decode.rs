//! Bytes to text with `\n` for every line end.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result};

/// The first bytes of files that people mistake for readable data, and what to do instead.
const UNSUPPORTED: [(&[u8], &str); 9] = [
    (b"\x1F\x8B", "compressed (gzip, or R's own format). Unpack it, or export it as CSV"),
    (b"%PDF-", "a PDF file. Give the data as CSV or as a workbook"),
    (b"$FL2", "an SPSS file. Export it as CSV"),
    (b"<stata_dta>", "a Stata file. Export it as CSV"),
    (b"MATLAB 5", "a MATLAB file. Export it as CSV"),
    (b"PAR1\x15", "a Parquet file. Export it as CSV"),
    (b"SQLite format 3", "a database, perhaps a gallery. Check the order of the arguments"),
    (b"{\\rtf", "formatted text (RTF). Save it as plain text"),
    (b"<!DOCTYPE", "a web page. Give the data as CSV or as a workbook"),
];

/// The text, and its encoding unless that is not known and Windows-1252 was assumed.
type Decoded = (String, Option<&'static str>);

pub(super) fn decode(bytes: Vec<u8>, declared: Option<&str>, name: &str) -> Result<Decoded> {
    if let Some((_, what)) = UNSUPPORTED.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Error::Input(format!("{name} is {what}.")));
    }
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let known = marked.or(declared.map(by_label).transpose()?).or_else(|| unmarked_utf16(&bytes));
    let (text, encoding) = match (utf32(&bytes), known) {
        (Some(text), _) => (text, Some("UTF-32")),
        (_, Some(encoding)) if encoding != UTF_8 => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
            let encoding = encoding.name();
            let fault = format!("{name} is not valid {encoding}. Save it again as CSV in UTF-8.");
            (text.ok_or(Error::Input(fault))?.into_owned(), Some(encoding))
        }
        _ => match String::from_utf8(bytes) {
            Ok(text) => (text, Some("UTF-8")),
            Err(fault) => (line_by_line(fault.as_bytes()), None),
        },
    };
    if is_binary(&text) {
        return Err(Error::Input(format!(
            "{name} is neither text nor a workbook. Save the data as CSV, JSON or xlsx."
        )));
    }
    Ok((tidy(text), encoding))
}

fn by_label(label: &str) -> Result<&'static Encoding> {
    let usual = match label.to_lowercase().as_str() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "macroman" | "mac-roman" => "macintosh",
        "latin-1" => "latin1",
        _ => label,
    };
    Encoding::for_label_no_replacement(usual.as_bytes()).ok_or_else(|| {
        Error::Request(format!(
            "\"{label}\" is not an encoding. Give one such as windows-1251, shift_jis or macintosh."
        ))
    })
}

/// In UTF-16, every other byte of digits and Latin letters is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes[..bytes.len().min(1024)].chunks_exact(2);
    let mostly_zero = |at: usize| {
        let zeros = pairs.clone().filter(|pair| pair[at] == 0 && pair[1 - at] != 0).count();
        2 * zeros > pairs.len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(at, _)| mostly_zero(at)).map(|one| one.1)
}

fn utf32(bytes: &[u8]) -> Option<String> {
    let unit = match bytes.first_chunk()? {
        [0xFF, 0xFE, 0, 0] => u32::from_le_bytes,
        [0, 0, 0xFE, 0xFF] => u32::from_be_bytes,
        _ => return None,
    };
    bytes.as_chunks().0.iter().map(|&four| char::from_u32(unit(four))).collect()
}

/// A file that was added to on another system has lines in two encodings.
fn line_by_line(bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|&byte| matches!(byte, b'\n' | b'\r'));
    let decode = |line| match std::str::from_utf8(line) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
    };
    lines.map(decode).collect()
}

fn is_binary(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(4096)];
    let controls = start.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25 | 28..=31)).count();
    controls > 2 + start.len() / 100
}

/// Works in place, since the text may be most of the memory there is.
fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches(['\u{1A}', '\0']).len());
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    if !text.contains('\r') {
        return text;
    }
    let mut bytes = text.into_bytes();
    let mut after_return = false;
    bytes.retain_mut(|byte| {
        let ends_a_pair = after_return && *byte == b'\n';
        after_return = *byte == b'\r';
        if after_return {
            *byte = b'\n';
        }
        !ends_a_pair
    });
    String::from_utf8(bytes).unwrap_or_default()
}
