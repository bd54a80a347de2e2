//! A few dice thrown together, as the decimal digits of one number, and counted without a loop.

/// For any three digits, how many are at least 0, at least 1 and so on, in four bits each.
static DIGITS_REACHED: [u64; 1000] = {
    const fn reached(digit: usize) -> u64 {
        0x11_1111_1111 >> (4 * (9 - digit))
    }
    let (mut table, mut three) = ([0; 1000], 0);
    while three < 1000 {
        table[three] = reached(three / 100) + reached(three / 10 % 10) + reached(three % 10);
        three += 1;
    }
    table
};

/// Each digit is one less than a face, and the first die is the highest digit.
#[derive(Clone, Copy)]
pub struct Handful {
    pub digits: u32,
    pub count: u16,
}

impl Handful {
    pub const MOST: u16 = 9;
    /// The ways in which each number of dice can fall.
    pub const WAYS: [u32; 10] =
        [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];

    /// How many dice show `face` or more. It is 2 or more, so leading zeros never count.
    #[inline(always)]
    pub fn at_least(self, face: u8) -> u16 {
        let threes = [self.digits / 1_000_000, self.digits / 1000 % 1000, self.digits % 1000];
        let reached: u64 = threes.iter().map(|&three| DIGITS_REACHED[three as usize]).sum();
        (reached >> (4 * (face - 1)) & 15) as u16
    }

    pub fn faces(self) -> impl Iterator<Item = u8> {
        let places = Self::WAYS[..self.count.into()].iter().rev();
        places.map(move |place| (self.digits / place % 10) as u8 + 1)
    }

    #[cfg(test)]
    pub fn of(count: u16, mut next_face: impl FnMut() -> u8) -> Handful {
        let digits = (0..count).fold(0, |digits, _| digits * 10 + u32::from(next_face() - 1));
        Handful { digits, count }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handful_is_counted_as_by_eye() {
        for count in 1..=Handful::MOST {
            let ways = 10u32.pow(count.into());
            for digits in (0..ways).step_by((ways / 4999) as usize | 1).chain([ways - 1]) {
                let handful = Handful { digits, count };
                let mut faces = handful.faces();
                assert_eq!(Handful::of(count, || faces.next().unwrap()).digits, digits);
                for least in 2..=10 {
                    let by_eye = handful.faces().filter(|&face| face >= least).count();
                    assert_eq!(usize::from(handful.at_least(least)), by_eye);
                }
            }
        }
    }
}
