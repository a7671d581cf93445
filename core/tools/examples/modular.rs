//! Writes the modular polynomials into a checkout, one file a level: `modular ROOT [LEVEL...]`.
//! With no level it writes all that are built in.

use std::error::Error;
use std::path::PathBuf;

use isoscope_core::tools::{generate_modular, modular_levels};

/// The levels from this one on have a crate of their own.
const FIRST_APART: u32 = 349;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let root = PathBuf::from(arguments.next().ok_or("name a folder")?);
    let mut levels = arguments.map(|level| level.parse()).collect::<Result<Vec<u32>, _>>()?;
    if levels.is_empty() {
        levels = modular_levels();
    }
    for (level, bytes) in levels.iter().zip(generate_modular(&levels)) {
        let folder =
            root.join(if *level < FIRST_APART { "core/algebra/data/modular" } else { "core/modular/data" });
        std::fs::create_dir_all(&folder)?;
        std::fs::write(folder.join(format!("{level}.bin")), bytes)?;
    }
    Ok(())
}
