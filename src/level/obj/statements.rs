//! Splits OBJ and MTL text into statements.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Decodes by the byte-order mark, or else as UTF-8. Invalid bytes are read as Windows-1252, which
/// maps each byte to its own character, so names in any legacy code page stay distinct.
pub(super) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[bom_length..];
    let (text, has_errors) = encoding.decode_without_bom_handling(bytes);
    if encoding != UTF_8 || !has_errors {
        return text;
    }
    let decode_invalid = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let chunks = bytes
        .utf8_chunks()
        .flat_map(|chunk| [chunk.valid().into(), decode_invalid(chunk.invalid())]);
    chunks.collect::<String>().into()
}

/// One logical line, without its comment.
pub(super) struct Statement<'a> {
    pub line_number: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// Returns the keyword in lowercase, and the arguments.
    pub fn split_keyword(&self) -> (Cow<'_, str>, &str) {
        let (keyword, arguments) =
            self.text.split_once(char::is_whitespace).unwrap_or((&self.text, ""));
        let keyword = match keyword.bytes().any(|byte| byte.is_ascii_uppercase()) {
            true => keyword.to_ascii_lowercase().into(),
            false => keyword.into(),
        };
        // Only ASCII is trimmed: byte 0xA0 decodes to a space, but is a letter in some code pages.
        (keyword, arguments.trim_ascii())
    }
}

pub(super) fn parse_statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    // A lone carriage return also ends a line, as on classic Mac OS.
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(strip_comment));
    std::iter::from_fn(move || {
        let (line_number, first_line) = lines.find(|(_, text)| !text.is_empty())?;
        let mut text = Cow::Borrowed(first_line);
        while text.ends_with('\\') {
            let joined = text.to_mut();
            joined.pop();
            joined.push(' ');
            joined.extend(lines.next().map(|(_, next_line)| next_line));
        }
        Some(Statement { line_number, text })
    })
}

/// Also accepts MSVC's spellings of non-finite values, such as `-nan(ind)` and `1.#QNAN`, as NaN.
pub(super) fn parse_float(token: &str) -> Option<f64> {
    token.parse().ok().or_else(|| {
        let is_nan = token.trim_start_matches(['-', '+']).to_lowercase().starts_with("nan(");
        let has_msvc_suffix = token.split_once("1.").is_some_and(|(_, rest)| is_msvc_suffix(rest));
        (is_nan || has_msvc_suffix).then_some(f64::NAN)
    })
}

fn is_msvc_suffix(text: &str) -> bool {
    ["#IND", "#INF", "#QNAN", "#SNAN"].iter().any(|suffix| text.starts_with(suffix))
}

fn strip_comment(line: &str) -> &str {
    let line = line.trim_start().trim_ascii_end();
    let mut hash_offsets = line.match_indices('#').map(|(offset, _)| offset);
    let is_in_number = |offset| line[..offset].ends_with("1.") && is_msvc_suffix(&line[offset..]);
    let Some(first_hash) = hash_offsets.find(|&offset| !is_in_number(offset)) else { return line };
    // 3ds Max names materials "Material #25", so in a name only a lone # starts a comment.
    let has_name = ["usemtl", "newmtl", "mtllib", "map_"].iter().any(|keyword| {
        line.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
    });
    let end = if has_name { line.find(" # ").or(line.find("\t# ")) } else { Some(first_hash) };
    line[..end.unwrap_or(line.len())].trim_ascii_end()
}
