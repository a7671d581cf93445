//! Points as bytes: SEC 1, RFC 7748, RFC 8032 and Zcash's encoding of BLS12-381.
//!
//! Over an extension, a big-endian element starts with its highest coordinate, and a little-endian one with its lowest.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::subgroup::bls12;
use crate::{Curve, Element, Model, Point};

/// The flags in the first byte of Zcash's encoding.
const COMPRESSED: u8 = 0x80;
const INFINITY: u8 = 0x40;
const LARGER: u8 = 0x20;

/// The standards for a point's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointEncoding {
    /// SEC 1, section 2.3.3: x, with y or its parity. For a curve in Weierstrass form.
    Sec1,
    /// RFC 7748, section 5: x alone. For a Montgomery curve.
    Rfc7748,
    /// RFC 8032, section 5.1.2: y, with the sign of x in the last bit. For an Edwards curve.
    Rfc8032,
    /// x under three flags, and perhaps y. For the two groups of BLS12-381.
    Zcash,
}

/// Why some bytes are not a valid public key. A verdict gives the first fault that applies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The bytes are not a well-formed encoding. The cause that it holds quotes none of them.
    Malformed(String),
    /// A coordinate is not below p.
    OutOfRange,
    /// No point of the curve has these coordinates.
    NotOnCurve,
    /// The point is the identity of the group.
    Infinity,
    /// The point's order divides the cofactor.
    SmallOrder,
    /// The point is outside the subgroup: the subgroup's order times it is not the identity.
    WrongSubgroup,
}

impl Fault {
    pub(crate) fn signed_zero() -> Self {
        Self::Malformed("the sign bit is set on a coordinate that is 0".into())
    }

    /// The cause, for people.
    pub fn detail(&self) -> &str {
        match self {
            Self::Malformed(cause) => cause,
            Self::OutOfRange => {
                "a coordinate is not below p, and an encoded point must already be reduced modulo p"
            }
            Self::NotOnCurve => "the point is not on the curve",
            Self::Infinity => "the point is the identity element of the group",
            Self::SmallOrder => "the point has a small order, which divides the cofactor",
            Self::WrongSubgroup => "the point is on the curve, but outside the subgroup of prime order",
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        let code = if fault == Fault::NotOnCurve { ErrorCode::NotOnCurve } else { ErrorCode::InvalidRequest };
        Self::new(code, fault.detail())
    }
}

/// What an encoding says of a point, as the codes of elements.
#[derive(Clone, Debug)]
pub struct Parts {
    /// The coordinate that every encoding has: y on an Edwards curve, and x on any other.
    pub(crate) coordinate: BigUint,
    /// y, if the point is not compressed.
    pub(crate) ordinate: Option<BigUint>,
    pub(crate) has_sign: bool,
}

/// How the elements of one field lie in the bytes of one encoding.
struct Layout<'a> {
    p: &'a BigUint,
    degree: usize,
    /// The bytes of each coordinate over F_p.
    width: usize,
    is_big_endian: bool,
}

impl Layout<'_> {
    fn length(&self) -> usize {
        self.degree * self.width
    }

    fn read(&self, bytes: &[u8]) -> Result<BigUint, Fault> {
        let coordinate = |index: usize| {
            let value = match self.is_big_endian {
                true => BigUint::from_bytes_be(&bytes[index * self.width..][..self.width]),
                false => {
                    BigUint::from_bytes_le(&bytes[(self.degree - 1 - index) * self.width..][..self.width])
                }
            };
            if value < *self.p { Ok(value) } else { Err(Fault::OutOfRange) }
        };
        (1..self.degree).try_fold(coordinate(0)?, |high, index| Ok(high * self.p + coordinate(index)?))
    }

    fn write(&self, element: &Element) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.length());
        for (coordinate, count) in element.coefficients().iter().zip(1..) {
            bytes.extend(coordinate.0.magnitude().to_bytes_le());
            bytes.resize(count * self.width, 0);
        }
        bytes.resize(self.length(), 0);
        if self.is_big_endian {
            bytes.reverse();
        }
        bytes
    }
}

impl PointEncoding {
    /// The usual encoding of a curve's points.
    pub fn of(curve: &Curve) -> Self {
        match curve.model() {
            Model::Weierstrass if bls12::is_bls12_381(curve) => Self::Zcash,
            Model::Weierstrass => Self::Sec1,
            Model::Montgomery { .. } => Self::Rfc7748,
            Model::Edwards { .. } => Self::Rfc8032,
        }
    }

    fn layout(self, curve: &Curve) -> Layout<'_> {
        let tables = curve.field().tables();
        let bits = tables.p().bits() + u64::from(self == Self::Rfc8032);
        let is_big_endian = matches!(self, Self::Sec1 | Self::Zcash);
        Layout { p: tables.p(), degree: tables.degree(), width: bits.div_ceil(8) as usize, is_big_endian }
    }

    /// The length of a compressed point, and of an uncompressed one. They are equal if there is only one form.
    pub fn lengths(self, curve: &Curve) -> [usize; 2] {
        let length = self.layout(curve).length();
        match self {
            Self::Sec1 => [1 + length, 1 + 2 * length],
            Self::Zcash => [length, 2 * length],
            Self::Rfc7748 | Self::Rfc8032 => [length; 2],
        }
    }

    /// The length of the point that starts with this byte.
    pub fn length_from(self, curve: &Curve, first: u8) -> usize {
        let is_whole = match self {
            Self::Sec1 => first >= 4,
            Self::Zcash => first & COMPRESSED == 0,
            Self::Rfc7748 | Self::Rfc8032 => false,
        };
        self.lengths(curve)[usize::from(is_whole)]
    }

    /// Reads the bytes strictly. Nothing is computed, so the parts need not be those of a point.
    pub fn split(self, curve: &Curve, bytes: &[u8]) -> Result<Parts, Fault> {
        let layout = self.layout(curve);
        let malformed = |cause: &str| Err(Fault::Malformed(cause.into()));
        let parts = |bytes: &[u8], has_sign| {
            let (first, second) = bytes.split_at(layout.length());
            let ordinate = (!second.is_empty()).then(|| layout.read(second)).transpose()?;
            Ok(Parts { coordinate: layout.read(first)?, ordinate, has_sign })
        };
        match (self, bytes) {
            (Self::Sec1, [0]) => Err(Fault::Infinity),
            _ if !self.lengths(curve).contains(&bytes.len()) => Err(self.wrong_length(curve, bytes.len())),
            (Self::Sec1, [6 | 7, ..]) => malformed("the point is in the hybrid form, which RFC 5480 forbids"),
            (Self::Sec1, [0 | 1 | 5 | 8.., ..]) => malformed("the first byte is not 02, 03 or 04"),
            _ if self.length_from(curve, bytes[0]) != bytes.len() => {
                malformed("the first byte and the length disagree on whether the point is compressed")
            }
            (Self::Sec1, _) => parts(&bytes[1..], bytes[0] == 3),
            (Self::Rfc7748, _) => parts(bytes, false),
            (Self::Rfc8032, _) => {
                let (mut cleared, last) = (bytes.to_vec(), bytes.len() - 1);
                cleared[last] &= 0x7f;
                parts(&cleared, cleared[last] != bytes[last])
            }
            (Self::Zcash, _) => {
                let mut cleared = bytes.to_vec();
                cleared[0] &= !(COMPRESSED | INFINITY | LARGER);
                match [COMPRESSED, INFINITY, LARGER].map(|flag| bytes[0] & flag != 0) {
                    [_, true, false] if cleared.iter().all(Zero::is_zero) => Err(Fault::Infinity),
                    [_, true, _] => malformed("the infinity flag is set, but the other bits are not all 0"),
                    [false, _, true] => malformed("the sign bit is set on a point that is not compressed"),
                    [.., has_sign] => parts(&cleared, has_sign),
                }
            }
        }
    }

    fn wrong_length(self, curve: &Curve, found: usize) -> Fault {
        let [short, long] = self.lengths(curve);
        let expected = if short == long { short.to_string() } else { format!("{short} or {long}") };
        let (standard, hint) = match self {
            Self::Sec1 if found + 1 == short => {
                ("SEC 1", "; if this is x alone, as in BIP 340, put 02 before it")
            }
            Self::Sec1 if found + 1 == long => ("SEC 1", "; if this is x and y, put 04 before them"),
            Self::Sec1 => ("SEC 1", ""),
            Self::Rfc7748 => ("RFC 7748", ""),
            Self::Rfc8032 => ("RFC 8032", ""),
            Self::Zcash => ("Zcash's encoding", ""),
        };
        let bytes = if found == 1 { "byte" } else { "bytes" };
        Fault::Malformed(format!(
            "found {found} {bytes}, and a point of this curve has {expected} in {standard}{hint}"
        ))
    }

    /// The codes of a point's coordinates. Those of an uncompressed point are not checked against the curve.
    pub fn coordinates(self, curve: &Curve, bytes: &[u8]) -> Result<[BigUint; 2], Fault> {
        let Parts { coordinate, ordinate, has_sign } = self.split(curve, bytes)?;
        if let Some(ordinate) = ordinate {
            return Ok([coordinate, ordinate]);
        }
        let known = curve.field().element_of_code(&coordinate);
        let points = if self == Self::Rfc8032 { curve.lift_y(known) } else { curve.lift_x(known) };
        let points: Vec<_> = points.iter().flatten().filter_map(Point::coordinates).collect();
        match points.iter().find(|(x, y)| self.sign(curve, x, y) == has_sign) {
            Some((x, y)) => Ok([x.code(), y.code()]),
            None if points.is_empty() => Err(Fault::NotOnCurve),
            None => Err(Fault::signed_zero()),
        }
    }

    /// The bit that tells a point from its opposite. Over an extension, SEC 1 takes RFC 9380's `sgn0`, and RFC 8032 takes
    /// the sign of FourQ's encoding.
    fn sign(self, curve: &Curve, x: &Element, y: &Element) -> bool {
        let lowest = |value: &Element| {
            value.coefficients().into_iter().map(|term| term.0.into_parts().1).find(|term| !term.is_zero())
        };
        match self {
            Self::Sec1 => {
                let [a1, _, a3, ..] = curve.ainvs();
                let offset = a1 * x + a3;
                let half = (!offset.is_zero()).then(|| curve.field().element(2).inverse()).flatten();
                lowest(&half.map_or(y.clone(), |half| half * offset + y)).is_some_and(|term| term.bit(0))
            }
            Self::Rfc7748 => false,
            Self::Rfc8032 if curve.field().degree() == 1 => x.code().bit(0),
            Self::Rfc8032 => lowest(x).is_some_and(|term| term * 2u32 > *curve.field().tables().p()),
            Self::Zcash => y.code() > (-y).code(),
        }
    }

    /// The bytes of a point of a curve whose model this encoding is for.
    pub fn encode(self, point: &Point, is_compressed: bool) -> Result<Vec<u8>> {
        let curve = point.curve();
        let layout = self.layout(curve);
        let refuse = |detail| Err(Error::new(ErrorCode::MethodNotApplicable, detail));
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        if !is_compressed && !layout.is_big_endian {
            return refuse("the points of a Montgomery or Edwards curve have only a compressed encoding");
        }
        let Some((x, y)) = point.coordinates() else {
            let mut bytes = vec![0; self.lengths(curve)[usize::from(!is_compressed)]];
            bytes[0] = INFINITY | flag(is_compressed, COMPRESSED);
            return match self {
                Self::Sec1 => Ok(vec![0]),
                Self::Zcash => Ok(bytes),
                _ => refuse("a point at infinity of a Montgomery or Edwards curve has no encoding"),
            };
        };
        let has_sign = is_compressed && self.sign(curve, &x, &y);
        let mut bytes = layout.write(if self == Self::Rfc8032 { &y } else { &x });
        if !is_compressed {
            bytes.extend(layout.write(&y));
        }
        match self {
            Self::Sec1 => bytes.insert(0, if is_compressed { 2 + u8::from(has_sign) } else { 4 }),
            Self::Rfc7748 => {}
            Self::Rfc8032 => bytes[layout.length() - 1] |= flag(has_sign, 0x80),
            Self::Zcash => bytes[0] |= flag(is_compressed, COMPRESSED) | flag(has_sign, LARGER),
        }
        Ok(bytes)
    }
}

impl Curve {
    /// The point with these bytes: SEC 1 on a Weierstrass curve, RFC 8032 on an Edwards curve, and also Zcash's encoding
    /// on BLS12-381. On a Montgomery curve they are an x of RFC 7748, and give its point with the smaller y.
    ///
    /// The point is on the curve, but may be outside its subgroup. `Validator` checks a public key.
    pub fn decode(&self, bytes: &[u8]) -> Result<Point> {
        let Some([x, y]) = self.decode_coordinates(bytes)? else { return Ok(self.infinity()) };
        let point = self.point(self.field().element_of_code(&x), self.field().element_of_code(&y));
        point.map_err(|_| Fault::NotOnCurve.into())
    }

    /// The codes of the coordinates for [`Self::decode`], or `None` at infinity. They need not be on the curve.
    #[doc(hidden)]
    pub fn decode_coordinates(&self, bytes: &[u8]) -> Result<Option<[BigUint; 2]>, Fault> {
        let encoding = match PointEncoding::of(self) {
            PointEncoding::Zcash
                if bytes == [0] || PointEncoding::Sec1.lengths(self).contains(&bytes.len()) =>
            {
                PointEncoding::Sec1
            }
            usual => usual,
        };
        match encoding.coordinates(self, bytes) {
            Err(Fault::Infinity) => Ok(None),
            coordinates => coordinates.map(Some),
        }
    }
}

impl Point {
    /// The point's encoding, which [`Curve::decode`] reads. Only a Weierstrass curve's points have an uncompressed
    /// form.
    pub fn encode(&self, compressed: bool) -> Result<Vec<u8>> {
        PointEncoding::of(self.curve()).encode(self, compressed)
    }
}
