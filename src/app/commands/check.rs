//! `scanwave check`

use anyhow::Result;
use glam::DVec3;
use serde::Serialize;

use super::output::print_to_stdout;
use crate::{app::cli::CheckArgs, level::Progress};

#[derive(Serialize)]
struct Report<'a> {
    triangles: u64,
    bounds: Bounds,
    scannables: usize,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct Bounds {
    min: [f64; 3],
    max: [f64; 3],
}

pub(in crate::app) fn run_check(args: &CheckArgs) -> Result<()> {
    let level = args.level.to_level_source().open_level(&Progress::default())?;
    // Through the shortest decimal form, or 0.1 would be printed as 0.10000000149.
    let widen = |number: f32| number.to_string().parse().unwrap_or(f64::from(number));
    let [min, max] = [level.bounds.min, level.bounds.max]
        .map(|corner| (level.origin + DVec3::from(corner.to_array().map(widen))).into());
    let report = Report {
        triangles: level.count_triangles(),
        bounds: Bounds { min, max },
        scannables: level.scannables.len(),
        warnings: &level.warnings,
    };
    if args.json {
        return print_to_stdout(&(serde_json::to_string_pretty(&report)? + "\n"));
    }
    let Report { triangles, bounds: Bounds { min, max }, scannables, warnings } = report;
    let warnings: String =
        warnings.iter().map(|warning| format!("warning     {warning}\n")).collect();
    print_to_stdout(&format!(
        "triangles   {triangles}\nbounds      {min:?} to {max:?} m\nscannables  {scannables}\n{warnings}"
    ))
}
