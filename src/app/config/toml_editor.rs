//! Edits TOML text in place. Serializing a `DocumentMut` would normalize line endings, regroup
//! dotted keys and drop the comments of removed keys.

use std::ops::Range;

use anyhow::{Context, Result};
use toml_edit::{Document, Item, Value};
use toml_parser::{Source, lexer::TokenKind};

/// The byte ranges of a key and its value.
struct Entry {
    key: Range<usize>,
    value: Range<usize>,
    /// The range of the enclosing table, if it is an inline table.
    inline_table: Option<Range<usize>>,
}

/// A key is `name` or `section.name`. An edit preserves every comment and all other lines.
pub(super) struct TomlEditor {
    text: String,
    newline: &'static str,
}

impl TomlEditor {
    pub fn new(text: String) -> Self {
        let is_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        Self { text, newline: if is_crlf { "\r\n" } else { "\n" } }
    }

    pub fn get_text(&self) -> &str {
        &self.text
    }

    pub fn set_value(&mut self, key: &str, value: &Value) -> Result<()> {
        match self.find_entry(key)? {
            Some(entry) => self.replace_keeping_comments(entry.value, &value.to_string()),
            None => {
                let (index, text) = self.plan_insertion(key, value)?;
                self.text.insert_str(index, &text);
            }
        }
        Ok(())
    }

    pub fn remove_key(&mut self, key: &str) -> Result<()> {
        let Some(Entry { key, value, inline_table }) = self.find_entry(key)? else { return Ok(()) };
        let mut range = key.start..value.end;
        if let Some(table) = inline_table {
            let commas_after = self.find_tokens(value.end..table.end, TokenKind::Comma);
            let commas_before = self.find_tokens(table.start..key.start, TokenKind::Comma);
            match (commas_before.last(), commas_after.first()) {
                (_, Some(comma)) => range.end = comma.end,
                (Some(comma), None) => range.start = comma.start,
                (None, None) => {}
            }
        } else {
            // The key's span omits a dotted prefix.
            range.start = self.skip_blanks(self.find_line_start(key.start));
        }
        let (line_start, next_index) =
            (self.find_line_start(range.start), self.skip_blanks(range.end));
        if self.skip_blanks(line_start) == range.start
            && next_index == self.find_line_end(next_index)
        {
            let line_length = self.text[next_index..].find('\n').map_or(0, |index| index + 1);
            range = line_start..next_index + line_length;
        } else if !self.text[range.start..].starts_with(',') {
            range.end = next_index;
        }
        self.replace_keeping_comments(range, "");
        Ok(())
    }

    /// Renames a key within its section. If both keys exist, the later one's value is kept.
    pub fn rename_key(&mut self, old_key: &str, new_key: &str) -> Result<()> {
        if let (Some(old), Some(new)) = (self.find_entry(old_key)?, self.find_entry(new_key)?) {
            self.remove_key(if old.key.start < new.key.start { old_key } else { new_key })?;
        }
        if let Some(entry) = self.find_entry(old_key)? {
            self.text.replace_range(entry.key, new_key.rsplit('.').next().unwrap_or(new_key));
        }
        Ok(())
    }

    fn find_entry(&self, key: &str) -> Result<Option<Entry>> {
        let document = Document::parse(self.get_text())?;
        let (parent, name) = match key.split_once('.') {
            Some((section, name)) => (document.get(section), name),
            None => (Some(document.as_item()), key),
        };
        Ok(parent.and_then(|parent| {
            let (key, item) = parent.as_table_like()?.get_key_value(name)?;
            let inline_table = parent.as_inline_table().and_then(|table| table.span());
            Some(Entry { key: key.span()?, value: item.as_value()?.span()?, inline_table })
        }))
    }

    /// Returns the byte index and the text that add `key` after the last entry of its section.
    fn plan_insertion(&self, key: &str, value: &Value) -> Result<(usize, String)> {
        let newline = self.newline;
        let Some((section, name)) = key.split_once('.') else {
            return Ok((0, format!("{key} = {value}{newline}")));
        };
        let assignment = format!("{name} = {value}");
        let document = Document::parse(self.get_text())?;
        let is_implicit = |item: &Item| {
            item.as_table().is_some_and(|table| table.is_implicit() && !table.is_dotted())
        };
        let Some(item) = document.get(section).filter(|item| !is_implicit(item)) else {
            let separator = if self.text.ends_with('\n') { "" } else { newline };
            let text = format!("{separator}{newline}[{section}]{newline}{assignment}{newline}");
            return Ok((self.text.len(), text));
        };
        let table =
            item.as_table_like().with_context(|| format!("{section} must be a [section]"))?;
        let table_start = item.span().unwrap_or_default().start;
        let last_value_end =
            table.iter().filter_map(|(_, item)| Some(item.as_value()?.span()?.end)).max();
        let line_end = self.find_line_end(last_value_end.unwrap_or(table_start));
        Ok(match last_value_end {
            Some(index) if item.is_inline_table() => (index, format!(", {assignment}")),
            None if item.is_inline_table() => (table_start + 1, format!(" {assignment} ")),
            _ if table.is_dotted() => (line_end, format!("{newline}{section}.{assignment}")),
            _ => (line_end, format!("{newline}{assignment}")),
        })
    }

    /// Replaces `range`, and moves the comments inside it to lines above it.
    fn replace_keeping_comments(&mut self, range: Range<usize>, replacement: &str) {
        let comments = self.find_tokens(range.clone(), TokenKind::Comment).into_iter();
        let comment_lines: String =
            comments.flat_map(|comment| [&self.text[comment], self.newline]).collect();
        let line_start = self.find_line_start(range.start);
        self.text.replace_range(range, replacement);
        self.text.insert_str(line_start, &comment_lines);
    }

    /// `range` must start at a token boundary.
    fn find_tokens(&self, range: Range<usize>, kind: TokenKind) -> Vec<Range<usize>> {
        let start = range.start;
        let tokens = Source::new(&self.text[range]).lex().filter(|token| token.kind() == kind);
        tokens.map(|token| start + token.span().start()..start + token.span().end()).collect()
    }

    fn find_line_start(&self, index: usize) -> usize {
        self.text[..index].rfind('\n').map_or(0, |index| index + 1)
    }

    fn find_line_end(&self, index: usize) -> usize {
        self.text[index..].find(['\r', '\n']).map_or(self.text.len(), |length| index + length)
    }

    fn skip_blanks(&self, index: usize) -> usize {
        self.text.len() - self.text[index..].trim_start_matches([' ', '\t']).len()
    }
}
