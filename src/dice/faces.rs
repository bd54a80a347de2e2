//! Sets of a d10's faces, and what each face is worth.

use std::ops::{BitAnd, BitOr, Not, RangeInclusive};

/// The faces of a d10.
pub const FACES: RangeInclusive<u8> = 1..=10;

/// A set of faces, with one bit for each. The lowest bit is for the 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Faces(pub(super) u16);

impl Faces {
    pub const NONE: Faces = Faces(0);
    pub const ALL: Faces = Faces(0b11_1111_1111);
    pub const ONE: Faces = Faces::only(1);
    pub const TEN: Faces = Faces::only(10);

    pub const fn only(face: u8) -> Faces {
        Faces(1 << (face - 1))
    }

    pub fn at_least(lowest: u8) -> Faces {
        let lower_faces = lowest - 1;
        Faces((Faces::ALL.0 >> lower_faces) << lower_faces)
    }

    #[inline]
    pub fn matching(is_member: impl Fn(u8) -> bool) -> Faces {
        let mut faces = Faces::NONE;
        for face in FACES {
            if is_member(face) {
                faces = faces | Faces::only(face);
            }
        }
        faces
    }

    pub fn contains(self, face: u8) -> bool {
        (self.0 >> (face - 1)) & 1 == 1
    }

    pub fn has_any(self) -> bool {
        self.0 != 0
    }

    /// Lists the faces from the lowest up.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        let mut remaining = self.0;
        std::iter::from_fn(move || {
            if remaining == 0 {
                return None;
            }
            let face = remaining.trailing_zeros() as u8 + 1;
            // This clears the lowest bit that is set.
            remaining &= remaining - 1;
            Some(face)
        })
    }

    /// Gives the chance that a fair die shows one of these faces.
    pub(super) fn chance(self) -> f64 {
        f64::from(self.0.count_ones()) / 10.0
    }

    /// Gives the faces above 1 at which the set begins or ends: those that are in it while the face
    /// below is not, or the reverse.
    pub fn edges(self) -> Faces {
        Faces(self.0 ^ (self.0 << 1)) & !Faces::ONE
    }
}

impl BitOr for Faces {
    type Output = Faces;

    fn bitor(self, other: Faces) -> Faces {
        Faces(self.0 | other.0)
    }
}

impl BitAnd for Faces {
    type Output = Faces;

    fn bitand(self, other: Faces) -> Faces {
        Faces(self.0 & other.0)
    }
}

impl Not for Faces {
    type Output = Faces;

    fn not(self) -> Faces {
        Faces(self.0 ^ Faces::ALL.0)
    }
}

/// The width of the field that each face has in a word of [`FaceValues`] or of counts.
pub(super) const FIELD_BITS: u32 = 6;
pub(super) const FIELD_MASK: u64 = (1 << FIELD_BITS) - 1;

/// The successes that each face is worth, from -3 to 3.
///
/// They are packed in one word, with the 1 in the highest field, so that one multiplication scores
/// a whole handful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FaceValues(pub(super) u64);

impl FaceValues {
    /// This is added to each stored value, so that none is negative.
    pub(super) const BIAS: i32 = 3;

    #[inline]
    pub fn from_fn(value_of: impl Fn(u8) -> i8) -> FaceValues {
        let mut packed = 0;
        for face in FACES {
            let biased = i32::from(value_of(face)) + FaceValues::BIAS;
            packed = (packed << FIELD_BITS) | biased as u64;
        }
        FaceValues(packed)
    }

    pub fn get(self, face: u8) -> i32 {
        let biased = (self.0 >> (FIELD_BITS * u32::from(10 - face))) & FIELD_MASK;
        biased as i32 - FaceValues::BIAS
    }
}
