//! Rewrites an OBJ file in the form that `tobj` reads correctly, and reports errors by line number.
//!
//! `tobj` misaligns attributes unless every face of a group has the same ones, and it ignores
//! smoothing groups. So faces are sorted into uniform groups, with validated absolute indices.

use std::{collections::HashMap, fmt::Write};

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

use super::statements::{parse_float, parse_statements};
use crate::level::limits;

/// The keywords of the vertex attributes, in the order of a face's `v/vt/vn`.
const ATTRIBUTES: [&str; 3] = ["v", "vt", "vn"];
const POSITION: usize = 0;
const UV: usize = 1;
const NORMAL: usize = 2;

/// What the faces of one output group have in common.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct FaceGroup {
    pub material: String,
    /// Set only if normals must be generated.
    pub smoothing_group: Option<u32>,
    has_uvs: bool,
    has_normals: bool,
}

#[derive(Default)]
pub(super) struct PreprocessedObj {
    /// Has one `g` statement for each of `groups`, in order.
    pub text: String,
    pub groups: Vec<FaceGroup>,
    /// The arguments of each `mtllib` statement.
    pub libraries: Vec<String>,
    pub has_points_or_lines: bool,
}

#[derive(Default)]
struct Preprocessor {
    output: PreprocessedObj,
    stats: ObjStats,
    origin: DVec3,
    /// The number of values read so far for each attribute: the base of negative indices.
    attribute_counts: [i64; 3],
    group: FaceGroup,
    smoothing_group: Option<u32>,
    group_indices: HashMap<FaceGroup, usize>,
    face_text_by_group: Vec<String>,
    face_vertices: Vec<[Option<i64>; 3]>,
}

/// The results of a first pass over the file.
#[derive(Default)]
struct ObjStats {
    attribute_totals: [i64; 3],
    /// Vertex colors range up to 1 or up to 255, depending on the exporter. `None` without colors.
    max_color_channel: Option<f32>,
}

impl PreprocessedObj {
    /// Subtracts `origin` from each position, in `f64`.
    pub fn from_text(text: &str, origin: DVec3) -> Result<Self> {
        let mut preprocessor =
            Preprocessor { stats: ObjStats::from_text(text)?, origin, ..Default::default() };
        for statement in parse_statements(text) {
            let (keyword, arguments) = statement.split_keyword();
            let result = preprocessor.read_statement(&keyword, arguments);
            result.with_context(|| format!("line {}", statement.line_number))?;
        }
        for face_text in preprocessor.face_text_by_group {
            preprocessor.output.text.extend(["g faces\n", &face_text]);
        }
        Ok(preprocessor.output)
    }
}

impl ObjStats {
    fn from_text(text: &str) -> Result<Self> {
        let mut stats = Self::default();
        let mut triangle_count = 0;
        for statement in parse_statements(text) {
            let (keyword, arguments) = statement.split_keyword();
            if let Some(attribute) = ATTRIBUTES.iter().position(|name| *name == keyword) {
                stats.attribute_totals[attribute] += 1;
            }
            let tokens = arguments.split_whitespace();
            if keyword == "f" {
                triangle_count += tokens.count().saturating_sub(2) as u64;
            } else if keyword == "v" && tokens.clone().count() >= 6 {
                let channels = tokens.skip(3).take(3).filter_map(|token| token.parse().ok());
                stats.max_color_channel =
                    Some(channels.fold(stats.max_color_channel.unwrap_or(0.0), f32::max));
            }
        }
        limits::STORED_VERTICES.check_count(stats.attribute_totals[POSITION] as u64)?;
        limits::STORED_TRIANGLES.check_count(triangle_count)?;
        Ok(stats)
    }
}

impl Preprocessor {
    fn read_statement(&mut self, keyword: &str, arguments: &str) -> Result<()> {
        match keyword {
            "v" => self.read_position(arguments)?,
            "vt" => self.read_attribute(UV, arguments, 1)?,
            "vn" => self.read_attribute(NORMAL, arguments, 3)?,
            "f" => self.read_face(arguments)?,
            "l" | "p" => self.output.has_points_or_lines = true,
            "s" => {
                let is_off = ["off", "0", ""].iter().any(|off| arguments.eq_ignore_ascii_case(off));
                self.smoothing_group = (!is_off).then(|| arguments.parse().unwrap_or(1));
            }
            "usemtl" => self.group.material = arguments.into(),
            "mtllib" => self.output.libraries.push(arguments.into()),
            _ => {}
        }
        Ok(())
    }

    /// Writes the first three components. At least `min_count` must be present; the rest are 0.
    fn read_attribute(
        &mut self,
        attribute: usize,
        arguments: &str,
        min_count: usize,
    ) -> Result<()> {
        let (keyword, text) = (ATTRIBUTES[attribute], &mut self.output.text);
        let mut tokens = arguments.split_whitespace();
        text.push_str(keyword);
        for component in 0..3 {
            let Some(token) = tokens.next().or((component >= min_count).then_some("0")) else {
                bail!(
                    "{keyword} has {component} components, expected {min_count}; re-export the file"
                );
            };
            let value = parse_number(token)?;
            let is_finite = (value as f32).is_finite();
            ensure!(
                attribute != POSITION || is_finite,
                "{token} is not a finite number; correct it"
            );
            if attribute == POSITION && self.origin[component] != 0.0 {
                write!(text, " {}", (value - self.origin[component]) as f32)?;
            } else {
                text.extend([" ", if is_finite { token } else { "nan" }]);
            }
        }
        text.push('\n');
        self.attribute_counts[attribute] += 1;
        Ok(())
    }

    /// If any position has a color, all get one. A fourth number alone is a weight, and is dropped.
    fn read_position(&mut self, arguments: &str) -> Result<()> {
        /// Approximates the sRGB transfer function.
        const GAMMA: f32 = 2.2;
        self.read_attribute(POSITION, arguments, 3)?;
        let Some(max_channel) = self.stats.max_color_channel else { return Ok(()) };
        let full_scale = if max_channel > 2.0 { 255.0 } else { 1.0 };
        let has_color = arguments.split_whitespace().count() >= 6;
        self.output.text.pop();
        for token in arguments.split_whitespace().skip(3).chain(["0"; 3]).take(3) {
            let channel = if has_color { parse_number(token)? as f32 / full_scale } else { 1.0 };
            write!(self.output.text, " {}", channel.max(0.0).powf(GAMMA))?;
        }
        self.output.text.push('\n');
        Ok(())
    }

    fn read_face(&mut self, arguments: &str) -> Result<()> {
        self.face_vertices.clear();
        for token in arguments.split_whitespace() {
            let indices = self.parse_face_vertex(token)?;
            self.face_vertices.push(indices);
            limits::FACE_VERTICES.check_count(self.face_vertices.len() as u64)?;
        }
        if self.face_vertices.len() < 3 {
            self.output.has_points_or_lines = true;
            return Ok(());
        }
        self.group.has_uvs = self.face_vertices.iter().all(|vertex| vertex[UV].is_some());
        self.group.has_normals = self.face_vertices.iter().all(|vertex| vertex[NORMAL].is_some());
        self.group.smoothing_group = self.smoothing_group.filter(|_| !self.group.has_normals);
        if !self.group_indices.contains_key(&self.group) {
            self.group_indices.insert(self.group.clone(), self.output.groups.len());
            self.output.groups.push(self.group.clone());
            self.face_text_by_group.push(String::new());
        }
        let text = &mut self.face_text_by_group[self.group_indices[&self.group]];
        let is_written = [true, self.group.has_uvs, self.group.has_normals];
        text.push('f');
        for vertex in &self.face_vertices {
            for ((separator, index), is_written) in
                [' ', '/', '/'].into_iter().zip(vertex).zip(is_written)
            {
                text.push(separator);
                index.filter(|_| is_written).map(|index| write!(text, "{index}")).transpose()?;
            }
        }
        text.push('\n');
        Ok(())
    }

    /// Returns absolute indices. An out-of-range UV or normal is `None`; a position must exist.
    fn parse_face_vertex(&self, token: &str) -> Result<[Option<i64>; 3]> {
        let (mut indices, totals) = ([None; 3], self.stats.attribute_totals);
        for (attribute, text) in
            token.split('/').take(3).enumerate().filter(|(_, text)| !text.is_empty())
        {
            let Ok(index) = text.parse::<i64>() else {
                bail!("{token} is not an index; correct it")
            };
            let index =
                if index < 0 { self.attribute_counts[attribute] + index + 1 } else { index };
            indices[attribute] =
                Some(index).filter(|index| (1..=totals[attribute]).contains(index));
        }
        ensure!(
            indices[POSITION].is_some(),
            "index {token} is out of range for {} vertices; re-export the file",
            totals[POSITION]
        );
        Ok(indices)
    }
}

fn parse_number(token: &str) -> Result<f64> {
    parse_float(token).with_context(|| match token.contains(',') {
        true => format!("{token} is not a number; export it with a point as the decimal mark"),
        false => format!("{token} is not a number; correct it"),
    })
}
