//! The largest modular polynomials of `isoscope-algebra`. With them, that crate would be over a registry's limit of 10 MB.

/// Each level with its polynomial, in rising order.
pub const LEVELS: &[(u32, &[u8])] = &[
    (349, include_bytes!("../data/349.bin")),
    (353, include_bytes!("../data/353.bin")),
    (359, include_bytes!("../data/359.bin")),
    (367, include_bytes!("../data/367.bin")),
    (373, include_bytes!("../data/373.bin")),
    (379, include_bytes!("../data/379.bin")),
    (383, include_bytes!("../data/383.bin")),
    (389, include_bytes!("../data/389.bin")),
    (397, include_bytes!("../data/397.bin")),
    (401, include_bytes!("../data/401.bin")),
];
