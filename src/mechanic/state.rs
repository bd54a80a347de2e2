//! Packing the state of an attempt into one word. Each mechanic declares its own fields, and the
//! engines see only the word.

/// Any mechanic's state, packed so that it is quick to compare and hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PackedState(pub u64);

/// A value that fits in a few bits of a word. It can be a field of a state, or a whole state.
pub trait Packed: Copy {
    /// How many bits the packed value takes.
    const BITS: u32;

    fn pack(self) -> u64;

    /// Reads the lowest bits, and ignores the rest.
    fn unpack(bits: u64) -> Self;
}

impl Packed for bool {
    const BITS: u32 = 1;

    fn pack(self) -> u64 {
        self.into()
    }

    fn unpack(bits: u64) -> bool {
        bits & 1 == 1
    }
}

impl Packed for u8 {
    const BITS: u32 = 8;

    fn pack(self) -> u64 {
        self.into()
    }

    fn unpack(bits: u64) -> u8 {
        bits as u8
    }
}

impl Packed for u16 {
    const BITS: u32 = 16;

    fn pack(self) -> u64 {
        self.into()
    }

    fn unpack(bits: u64) -> u16 {
        bits as u16
    }
}

/// Whose roll comes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NextRoll {
    /// The action's own roll.
    #[default]
    Action,
    /// The roll of the opposing caster, or of the rival in a contest.
    Opponent,
    /// A Wits or Awareness roll that comes before the action's.
    Preliminary,
    /// The preliminary roll failed, so the action's roll does not count.
    Missed,
    /// The attempt is over.
    Done,
}

impl Packed for NextRoll {
    const BITS: u32 = 3;

    fn pack(self) -> u64 {
        self as u64
    }

    fn unpack(bits: u64) -> NextRoll {
        match bits & 7 {
            0 => NextRoll::Action,
            1 => NextRoll::Opponent,
            2 => NextRoll::Preliminary,
            3 => NextRoll::Missed,
            _ => NextRoll::Done,
        }
    }
}

/// Gives the bits that a field of a state takes: those of its type, or else the number stated.
macro_rules! field_bits {
    ($kind:ty) => {
        <$kind>::BITS
    };
    ($kind:ty, $bits:literal) => {
        $bits
    };
}
pub(super) use field_bits;

/// Declares a mechanic's state as a struct with public fields, and implements [`Packed`] for it.
///
/// A number that stays small may state the bits that it needs, as in `rolls: u8 [7]`.
macro_rules! state {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $kind:ty $([$bits:literal])?),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name { $($(#[$field_meta])* pub $field: $kind),* }

        #[allow(unused_assignments, reason = "the last field moves the shift on too")]
        impl $crate::mechanic::state::Packed for $name {
            const BITS: u32 = 0 $(+ $crate::mechanic::state::field_bits!($kind $(, $bits)?))*;

            #[inline]
            fn pack(self) -> u64 {
                const { assert!(Self::BITS <= 64) };
                let mut bits = 0;
                let mut shift = 0;
                $(
                    let width = $crate::mechanic::state::field_bits!($kind $(, $bits)?);
                    debug_assert!(self.$field.pack() >> width == 0);
                    bits |= self.$field.pack() << shift;
                    shift += width;
                )*
                bits
            }

            #[inline]
            fn unpack(mut bits: u64) -> Self {
                $(
                    let width = $crate::mechanic::state::field_bits!($kind $(, $bits)?);
                    let $field = <$kind>::unpack(bits & ((1 << width) - 1));
                    bits >>= width;
                )*
                $name { $($field),* }
            }
        }
    };
}
pub(super) use state;
