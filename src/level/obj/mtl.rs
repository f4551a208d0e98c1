//! Parses MTL libraries. `tobj` is not used for them: it panics on `Kd 0.5`, and reads a texture's
//! options as part of its name.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::statements::{decode_text, parse_statements};
use crate::level::builder::LevelBuilder;

/// One `newmtl` block.
pub(super) struct MaterialDefinition {
    /// The directory of its library.
    pub directory: PathBuf,
    pub arguments_by_keyword: HashMap<String, String>,
}

#[derive(Default)]
pub(super) struct MaterialLibrary {
    pub definitions: HashMap<String, MaterialDefinition>,
}

impl MaterialLibrary {
    /// Reads the files that the arguments of the `mtllib` statements name.
    pub fn from_statements(statements: &[String], builder: &mut LevelBuilder<'_>) -> Result<Self> {
        let (mut library, mut visited_paths) = (Self::default(), HashSet::new());
        for arguments in statements {
            for name in split_library_names(arguments, builder) {
                match builder.path_resolver.resolve_path(&builder.directory, &name) {
                    Ok(Some(path)) if !visited_paths.insert(path.clone()) => {}
                    Ok(Some(path)) => library.read_file(&name, &path, builder)?,
                    Ok(None) => {
                        builder.add_warning(format!("the material library {name} is missing"))
                    }
                    Err(error) => builder.add_warning(format!("the material library {error}")),
                }
            }
        }
        Ok(library)
    }

    /// Faces without `usemtl` have an empty `name`, which selects a library's only material.
    pub fn find_definition(&self, name: &str) -> Option<&MaterialDefinition> {
        let is_implied = name.is_empty() && self.definitions.len() == 1;
        self.definitions.get(name).or(self.definitions.values().next().filter(|_| is_implied))
    }

    fn read_file(
        &mut self,
        reference: &str,
        path: &Path,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<()> {
        let directory = path.parent().unwrap_or(path);
        let has_directory = reference.trim_start_matches(['.', '/', '\\']).contains(['/', '\\']);
        if has_directory && directory == builder.directory {
            builder.add_warning(format!(
                "the material library {reference} is missing, so the one next to the level is used"
            ));
        }
        let mut name = String::new();
        for statement in parse_statements(&decode_text(&builder.read_dependency(path)?)) {
            let (keyword, arguments) = statement.split_keyword();
            if keyword == "newmtl" {
                name = arguments.into();
                let definition = MaterialDefinition {
                    directory: directory.into(),
                    arguments_by_keyword: HashMap::new(),
                };
                self.definitions.insert(name.clone(), definition);
            } else if let Some(definition) = self.definitions.get_mut(&name) {
                definition.arguments_by_keyword.insert(keyword.into(), arguments.into());
            }
        }
        Ok(())
    }
}

/// Parses a finite number. Exporters that follow the system locale write a decimal comma.
pub(super) fn parse_decimal(token: &str) -> Option<f32> {
    token
        .trim_end_matches(',')
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|value: &f32| value.is_finite())
}

/// `mtllib` separates names by spaces, but names can contain spaces too. Each ends with ".mtl".
fn split_library_names(arguments: &str, builder: &mut LevelBuilder<'_>) -> Vec<String> {
    let arguments = arguments.replace("\\ ", " ").replace('"', "");
    // With a directory separator, the resolver could match just the last of several names.
    if !arguments.contains(['/', '\\'])
        && let Ok(Some(_)) = builder.path_resolver.resolve_path(&builder.directory, &arguments)
    {
        return vec![arguments];
    }
    let tokens: Vec<&str> = arguments.split_inclusive(char::is_whitespace).collect();
    let names = tokens.split_inclusive(|token| token.trim_end().to_lowercase().ends_with(".mtl"));
    names.map(|tokens| tokens.concat().trim().into()).collect()
}
