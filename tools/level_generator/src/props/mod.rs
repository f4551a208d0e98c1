//! Small objects that structures and the scatter pass instantiate.

pub mod armillary;
pub mod lanterns;
pub mod relics;
pub mod rocks;
pub mod vegetation;
