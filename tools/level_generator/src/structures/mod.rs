//! Buildings and ruins, one per file, at the positions in `layout`.

pub mod aqueduct;
pub mod causeway;
pub mod hall;
pub mod overlook;
pub mod plaza;
pub mod relic_sites;
pub mod stairs;
pub mod tower;
