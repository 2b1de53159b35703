//! Arithmetic in single precision on 32 lanes. The loops have no branches, so that they compile to vector code.

use std::f32::consts::{FRAC_1_SQRT_2, LOG2_E};

use crate::engine::simd::{LANES, Plane};

/// A number for each of 32 guesses or multisets.
pub(super) type Lanes = [f32; LANES];

/// In each lane, adds each weight to the sum that its key names there.
#[inline(always)]
pub(super) fn add_by_key(sums: &mut [Lanes], keys: &[Plane], weights: &[f32]) {
    for (key, sums) in sums.iter_mut().enumerate() {
        let mut of_run = [0.0; LANES];
        for (keys, &weight) in keys.iter().zip(weights) {
            for (sum, &own) in of_run.iter_mut().zip(&keys.0) {
                *sum += if own == key as u8 { weight } else { 0.0 };
            }
        }
        for lane in 0..LANES {
            sums[lane] += of_run[lane];
        }
    }
}

/// The lanes that are not above the cutoff.
#[inline(always)]
pub(super) fn up_to(costs: &Lanes, cutoff: f32) -> u32 {
    let mut lanes = 0;
    for (lane, &cost) in costs.iter().enumerate() {
        lanes |= u32::from(cost <= cutoff) << lane;
    }
    lanes
}

/// Within 2e-6 of `log2`, apart from rounding, and finite at 0. Unlike a library's, it compiles to vector code.
///
/// The number is scaled to `m` between the square roots of 1/2 and 2. Then `ln m = 2 artanh t`, where `t = (m-1)/(m+1)`
/// is at most 0.172 in size, and three terms of that series are taken.
#[inline(always)]
pub(super) fn log2(number: f32) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let exponent = (number.to_bits() as i32).wrapping_sub(FRAC_1_SQRT_2.to_bits() as i32) >> FRACTION_BITS;
    let scaled = f32::from_bits(number.to_bits().wrapping_sub((exponent << FRACTION_BITS) as u32));
    let t = (scaled - 1.0) / (scaled + 1.0);
    exponent as f32 + t * (2.0 * LOG2_E + t * t * (2.0 * LOG2_E / 3.0 + t * t * (2.0 * LOG2_E / 5.0)))
}

#[cfg(test)]
mod tests {
    /// The margin rests on this. The second term allows for the rounding of the result.
    #[test]
    fn the_logarithm_is_as_accurate_as_the_margin_needs() {
        for number in (1e-25_f32.to_bits()..1e3_f32.to_bits()).step_by(4999).map(f32::from_bits) {
            let exact = f64::from(number).log2();
            let allowed = 2e-6 + exact.abs() * f64::from(f32::EPSILON);
            assert!((f64::from(super::log2(number)) - exact).abs() < allowed, "{number}");
        }
        assert!(super::log2(0.0).is_finite());
    }
}
