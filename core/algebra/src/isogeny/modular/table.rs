//! The levels that are built in. Each is a file of its own, which `make modular` writes.

macro_rules! files {
    ($($level:literal)*) => {
        &[$(($level, include_bytes!(concat!("../../../data/modular/", $level, ".bin")))),*]
    };
}

/// 250 kB, and all that most counts of 256 bits use.
const SMALL: &[(u32, &[u8])] = files!(
    5 7 11 13 17 19 23 29 31 37 41 43 47 53 59 61 67 71 73 79 83 89 97 101 103 107 109 113 127 131 137 139
    149 151
);

#[cfg(feature = "large-levels")]
const TABLES: &[&[(u32, &[u8])]] = &[
    SMALL,
    files!(
        157 163 167 173 179 181 191 193 197 199 211 223 227 229 233 239 241 251 257 263 269 271 277 281 283 293
        307 311 313 317 331 337 347
    ),
    isoscope_modular::LEVELS,
];
#[cfg(not(feature = "large-levels"))]
const TABLES: &[&[(u32, &[u8])]] = &[SMALL];

pub const LARGEST_LEVEL: u32 = match TABLES {
    [.., [.., (level, _)]] => *level,
    _ => 0,
};

/// Every prime from 5 to the largest level.
#[cfg(any(test, feature = "tools"))]
pub fn levels() -> impl Iterator<Item = u32> {
    TABLES.iter().copied().flatten().map(|&(level, _)| level)
}

pub(super) fn find(level: u32) -> Option<&'static [u8]> {
    TABLES.iter().copied().flatten().find_map(|&(known, bytes)| (known == level).then_some(bytes))
}
