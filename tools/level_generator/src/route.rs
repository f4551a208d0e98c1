//! Pathfinding across the causeway, around the holes that the default noise mask cuts in it.

use std::collections::{HashMap, VecDeque};

use anyhow::{Result, bail};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec3};
use scanwave::effects::mask::{MaskSettings, MaskTexture};

use crate::layout::{CAUSEWAY_HALF_WIDTH_M, CAUSEWAY_NORTH, CAUSEWAY_SOUTH};

const CELL_SIZE_M: f32 = 0.25;
/// The mask must be solid at this distance from a cell's center along ±X and ±Z.
const HOLE_MARGIN_M: f32 = 0.3;
const EDGE_MARGIN_M: f32 = 0.7;
const CELLS_PER_WAYPOINT: usize = 3;
/// Cell Y increases northward from `CAUSEWAY_SOUTH`. Negative rows are on the abutment.
const START_CELL: IVec2 = ivec2(0, -6);
const NEIGHBOR_OFFSETS: [IVec2; 6] =
    [ivec2(0, 1), ivec2(1, 0), ivec2(-1, 0), ivec2(1, 1), ivec2(-1, 1), ivec2(0, -1)];

/// Returns XZ waypoints from south to north, found by breadth-first search on a grid.
pub fn find_causeway_route() -> Result<Vec<Vec2>> {
    let (texture, settings) = (MaskTexture::generated(), MaskSettings::default());
    let mut predecessors = HashMap::from([(START_CELL, None)]);
    let mut queue = VecDeque::from([START_CELL]);
    while let Some(cell) = queue.pop_front() {
        if cell_to_world(cell).z < CAUSEWAY_NORTH.z - 1.0 {
            let reversed_path: Vec<IVec2> =
                std::iter::successors(Some(cell), |cell| predecessors[cell]).collect();
            let waypoint_cells = reversed_path.into_iter().rev().step_by(CELLS_PER_WAYPOINT);
            return Ok(waypoint_cells.map(|cell| cell_to_world(cell).xz()).collect());
        }
        for neighbor in NEIGHBOR_OFFSETS.map(|offset| cell + offset) {
            if !predecessors.contains_key(&neighbor) && is_walkable(neighbor, &texture, &settings) {
                predecessors.insert(neighbor, Some(cell));
                queue.push_back(neighbor);
            }
        }
    }
    bail!(
        "no route from {CAUSEWAY_SOUTH} to {CAUSEWAY_NORTH} at mask threshold {}; \
         move CAUSEWAY_SOUTH and CAUSEWAY_NORTH or change the default MaskSettings",
        settings.threshold
    )
}

fn cell_to_world(cell: IVec2) -> Vec3 {
    CAUSEWAY_SOUTH + vec3(cell.x as f32, 0.0, -cell.y as f32) * CELL_SIZE_M
}

fn is_walkable(cell: IVec2, texture: &MaskTexture, settings: &MaskSettings) -> bool {
    /// The mean height of the tiles' top faces above `CAUSEWAY_SOUTH`.
    const DECK_OFFSET_M: f32 = 0.04;
    let is_solid = |direction: Vec3| {
        let position = cell_to_world(cell) + direction * HOLE_MARGIN_M + Vec3::Y * DECK_OFFSET_M;
        texture.alpha(settings, position, Vec3::Y) > settings.threshold
    };
    (cell.x as f32 * CELL_SIZE_M).abs() < CAUSEWAY_HALF_WIDTH_M - EDGE_MARGIN_M
        && cell.y >= START_CELL.y
        && (cell.y < 0 || [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(is_solid))
}
