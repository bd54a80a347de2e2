//! Sets of up to 64 members, in one word.

/// Combatants, spells or items: one bit for each.
pub type Set = u64;

/// Something for every possible member of a set, so that a lookup needs no check of its bounds.
pub type ByMember<T> = [T; Set::BITS as usize];

pub fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = std::num::NonZero::new(set)?.trailing_zeros() as usize;
        set &= set - 1;
        Some(member)
    })
}

#[inline]
pub fn set_of(members: impl IntoIterator<Item = usize>) -> Set {
    let mut set = 0;
    for member in members {
        set |= 1 << member;
    }
    set
}
