//! The ways to act on a `crads` or `csurf` set, as Chi-Domínguez and Reijnders name them.

use isoscope_algebra::names::named_enum;

named_enum! {
    /// Which degrees take radical isogenies. Each strategy has private keys of its own.
    pub enum Strategy ("strategy") {
        /// No radical isogenies: Vélu's formulas for every odd prime.
        Csidh = "csidh",
        /// Radical isogenies of degrees 2 and 4.
        Csurf = "csurf",
        /// Radical isogenies of degrees 2, 4, 3 and 9, and on `csurf-512` also 5 and 7, in place of Vélu's formulas.
        Crads = "crads",
        /// Radical isogenies of degrees 2 and 4, and where it pays, of 3 and 9 after some of Vélu's 3-isogenies.
        Hybrid = "hybrid",
    }
}

named_enum! {
    /// How an action with dummy isogenies hides the signs of its exponents.
    #[derive(Default)]
    pub enum Style ("style") {
        /// Two points, on the curve and on its twist (Onuki, Aikawa, Yamazaki and Takagi). Keys use this.
        #[default]
        Oayt = "oayt",
        /// One point, and no negative exponent of an odd prime (Meyer, Campos and Reith).
        Mcr = "mcr",
    }
}

impl Style {
    /// The points that a round starts from.
    pub(super) fn sides(self) -> usize {
        if self == Self::Mcr { 1 } else { 2 }
    }
}
