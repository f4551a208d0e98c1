//! `--shaders DIR`: WGSL files that replace the embedded ones of the same name.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use naga::{
    Span,
    valid::{Capabilities, ValidationFlags, Validator},
};

use super::platform;
use crate::gpu::Shaders;

/// Returns the embedded shaders, overridden by the files in `directory`. Fails unless all compile.
pub fn load_shaders(directory: &Path) -> Result<Shaders> {
    let embedded = crate::render::load_embedded_shaders();
    let mut shaders = embedded.clone();
    // Overrides can import new files, so list every subdirectory that has an embedded shader.
    let mut subdirectories: Vec<_> = embedded
        .get_sources()
        .map(|(name, _)| name.rfind('/').map_or("", |end| &name[..=end]))
        .collect();
    subdirectories.sort_unstable();
    subdirectories.dedup();
    let mut file_count = 0;
    for subdirectory in subdirectories {
        for path in platform::list_files(&directory.join(subdirectory)) {
            let Some(stem) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".wgsl"))
            else {
                continue;
            };
            let bytes = platform::read_file(&path, u64::MAX)?;
            shaders.insert(
                &format!("{subdirectory}{stem}"),
                encoding_rs::UTF_8.decode(&bytes).0.into(),
            );
            file_count += 1;
        }
    }
    ensure!(
        file_count > 0,
        "{} has no .wgsl files; --shaders expects a copy of the shaders directory",
        directory.display()
    );
    for (name, _) in embedded.get_sources() {
        compile_shader(&shaders, name)?;
    }
    Ok(shaders)
}

/// Links and validates one shader. An error names the file and the line.
pub fn compile_shader(shaders: &Shaders, name: &str) -> Result<naga::Module> {
    let linked = shaders
        .link(name)
        .map_err(|error| anyhow!("{}", strip_ansi_escapes(&error.to_string())))?;
    let create_error = |span: Option<Span>, message: String| {
        anyhow!("{}: {message}", find_source_location(shaders, name, &linked, span))
    };
    let module = naga::front::wgsl::parse_str(&linked).map_err(|error| {
        create_error(error.labels().next().map(|(span, _)| span), error.message().into())
    })?;
    Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).map_err(
        |error| {
            create_error(
                error.spans().last().map(|(span, _)| *span),
                format!("{:#}", anyhow!(error.as_inner().clone())),
            )
        },
    )?;
    Ok(module)
}

fn strip_ansi_escapes(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Maps `span` in the `linked` output to `file:line`. Linking merges and reformats the files, so
/// this matches by text: first the enclosing declaration's name, then the first equal line after
/// it.
fn find_source_location(shaders: &Shaders, root: &str, linked: &str, span: Option<Span>) -> String {
    let find_location = || {
        let range = span?.to_range()?;
        let line_end =
            linked[range.start..].find('\n').map_or(linked.len(), |length| range.start + length);
        let mut preceding_lines = linked[..line_end].lines().rev();
        let error_line = strip_whitespace(preceding_lines.clone().next()?);
        let declaration_name = preceding_lines.find_map(parse_declaration_name)?;
        let error_text = strip_whitespace(linked[range].lines().next()?);

        let mut sources: Vec<_> = shaders.get_sources().collect();
        sources.sort_by_key(|(name, _)| *name != root);
        sources.into_iter().find_map(|(name, source)| {
            let start = source
                .lines()
                .position(|line| parse_declaration_name(line) == Some(declaration_name))?;
            let find_line = |text: &str| {
                source.lines().skip(start).position(|line| strip_whitespace(line).contains(text))
            };
            Some(format!(
                "{name}.wgsl:{}",
                1 + start + find_line(&error_line).or_else(|| find_line(&error_text)).unwrap_or(0)
            ))
        })
    };
    find_location().unwrap_or_else(|| format!("{root}.wgsl"))
}

fn strip_whitespace(line: &str) -> String {
    line.split_whitespace().collect()
}

/// Returns the name that `line` declares at module scope.
fn parse_declaration_name(line: &str) -> Option<&str> {
    let rest = ["fn ", "struct ", "const ", "override "]
        .iter()
        .find_map(|keyword| line.strip_prefix(keyword))?;
    rest.split(|character: char| !character.is_alphanumeric() && character != '_').next()
}
