//! What one more candidate adds, at the least, to a part that has some already.

use super::lanes::{BYTE_VALUES, LOOKED_UP};

/// With this many units to the least rise, a byte still holds the cost of 32 candidates in small parts.
const UNITS_IN_THE_LEAST: u64 = 8;

/// For parts of up to 255 candidates, whatever their replies.
#[derive(Clone)]
pub(super) struct Rises {
    /// Over all sizes.
    pub least: u64,
    /// The cost that 1 stands for in `in_units`.
    pub unit: u64,
    /// By the size of the part, rounded down. The first, for an empty part, is 0, and the last serves all larger sizes.
    pub in_units: [u8; LOOKED_UP],
}

impl Rises {
    /// `rows` are terms by size, which never fall.
    pub fn of(rows: &[Vec<u64>]) -> Self {
        let mut by_size = [u64::MAX; LOOKED_UP];
        for (size, pair) in rows.iter().flat_map(|row| row.windows(2).enumerate().take(BYTE_VALUES).skip(1)) {
            let least = &mut by_size[size.min(LOOKED_UP - 1)];
            *least = (pair[1] - pair[0]).min(*least);
        }
        let least = by_size.into_iter().filter(|&rise| rise < u64::MAX).min().unwrap_or(0);
        let unit = (least / UNITS_IN_THE_LEAST).max(1);
        let in_units = by_size.map(|rise| if rise == u64::MAX { 0 } else { (rise / unit).min(u8::MAX.into()) as u8 });
        Self { least, unit, in_units }
    }
}
