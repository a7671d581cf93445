//! What else a key or signature of the wrong length may be.

use isoscope_sqisign::v3::{PARAMETER_SETS, ParameterSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::api) enum Part {
    Key,
    Signature,
}

/// The lengths of a public key and a signature at each level: in the research variant, and in the second round of
/// NIST's process.
const RESEARCH: [[usize; 2]; 3] = [[70, 168], [102, 249], [132, 324]];
const ROUND_2: [[usize; 2]; 3] = [[65, 148], [97, 224], [129, 292]];

impl Part {
    pub(in crate::api) fn length(self, set: &ParameterSet) -> usize {
        match self {
            Self::Key => set.key_length(),
            Self::Signature => set.signature_length(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Key => "public key",
            Self::Signature => "signature",
        }
    }

    /// The set of version 3.0 in which this part has this length.
    pub(in crate::api) fn set_of_length(self, length: usize) -> Option<&'static ParameterSet> {
        PARAMETER_SETS.iter().find(|set| self.length(set) == length)
    }

    /// A clause for bytes that were given to version 3.0, or nothing.
    pub(super) fn other_meaning(self, length: usize) -> String {
        let name = self.name();
        let other = if self == Self::Key { Self::Signature } else { Self::Key };
        let is_among = |lengths: [[usize; 2]; 3]| lengths.iter().any(|pair| pair[self as usize] == length);
        if let Some(set) = self.set_of_length(length) {
            format!("; that is the length of a {name} of {}", set.name)
        } else if let Some(set) = other.set_of_length(length) {
            format!("; that is the length of a {} of {}", other.name(), set.name)
        } else if let Some(set) = set_of_private_length(length) {
            format!("; that is the length of a private key of {}", set.name)
        } else if is_among(RESEARCH) {
            format!("; that is the length of a {name} of the research variant")
        } else if is_among(ROUND_2) {
            format!(
                "; that is the length of a {name} of SQIsign's second round, which Isoscope does not verify"
            )
        } else {
            String::new()
        }
    }

    /// A clause for bytes that were given to the research variant.
    pub(super) fn meaning_in_version_3(self, length: usize) -> String {
        let is_of_research = RESEARCH.iter().any(|pair| pair[self as usize] == length);
        if is_of_research { String::new() } else { self.other_meaning(length) }
    }
}

/// Why bytes are no private key of either scheme. `cause` is why they are none of the research variant.
pub(in crate::api) fn not_a_private_key(bytes: &[u8], cause: String) -> String {
    if bytes.starts_with(b"SQI") {
        return cause;
    }
    let [first, second, third] = PARAMETER_SETS.each_ref().map(|set| set.private_key_length);
    let (length, meaning) = (bytes.len(), Part::Key.other_meaning(bytes.len()));
    format!(
        "it has {length} bytes, and a private key of SQIsign 3.0 has {first}, {second} or {third}{meaning}"
    )
}

pub(in crate::api) fn set_of_private_length(length: usize) -> Option<&'static ParameterSet> {
    PARAMETER_SETS.iter().find(|set| set.private_key_length == length)
}
