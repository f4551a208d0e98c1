//! Detects a partly written OBJ file. The format has no end marker, so a file that is cut between
//! two statements, or inside the last number of one, cannot be told from a complete file.

use anyhow::{Result, ensure};

use super::statements::parse_statements;

pub(super) fn check_complete(text: &str) -> Result<()> {
    // A writer that preallocates leaves zero bytes. A single one is a C string's terminator.
    ensure!(
        !text.ends_with("\0\0"),
        "the file ends with zero bytes, so it is only partly written; re-export the file"
    );
    let last_line = text.rsplit(['\n', '\r']).next().unwrap_or_default();
    let Some(statement) = parse_statements(last_line).next() else { return Ok(()) };
    let (keyword, arguments) = statement.split_keyword();
    let tokens: Vec<&str> = arguments.split_whitespace().collect();
    let is_truncated = match &*keyword {
        "v" | "vn" => tokens.len() < 3 || tokens.len() == 5,
        "vt" => tokens.len() < 2,
        "f" => tokens.len() < 3 || has_truncated_last_vertex(&tokens),
        "l" => tokens.len() < 2,
        _ => {
            tokens.is_empty() && ["usemtl", "mtllib"].iter().any(|name| name.starts_with(&*keyword))
        }
    };
    let is_continued = !last_line.contains('#') && last_line.trim_end().ends_with('\\');
    ensure!(
        !is_truncated && !is_continued,
        "the file is truncated in its last statement, \"{:.60}\"; re-export the file",
        last_line.trim()
    );
    Ok(())
}

/// Whether the last `v/vt/vn` token has fewer indices than each of the others.
fn has_truncated_last_vertex(tokens: &[&str]) -> bool {
    let count_indices = |token: &str| token.split('/').filter(|index| !index.is_empty()).count();
    tokens.split_last().is_some_and(|(last, others)| {
        others.iter().all(|other| count_indices(last) < count_indices(other))
    })
}
