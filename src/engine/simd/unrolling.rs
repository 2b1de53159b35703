//! Copies of a kernel in which the number of pegs is a constant, so that its loops over the pegs unroll.

/// Runs `body` at the board's instruction set, in a copy for each usual number of pegs and one for any other.
///
/// These copies are much of the time to build. So on x86 they are for AVX2 alone, which processors with AVX-512 run too.
/// Older processors share one copy that is not unrolled. Each copy is a function of its own, since one that held them all
/// would take minutes to compile.
macro_rules! dispatch_by_pegs {
    ($board:expr, |$simd:ident, $pegs:ident| $body:expr) => {{
        let (tuning, count) = (&$board.tuning, $board.rules().pegs());
        let unrolled = tuning.uses($crate::engine::tuning::FastPath::Unrolling).then_some(count);
        #[cfg(target_arch = "x86_64")]
        let result = match (tuning.level.as_avx2(), tuning.level.as_sse2()) {
            (Some($simd), _) => dispatch_by_pegs!(@unrolled unrolled, count, $pegs, vectorize($simd) $body),
            (None, Some($simd)) => dispatch_by_pegs!(@copy $pegs = count, vectorize($simd) $body),
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = dispatch_by_pegs!(@unrolled unrolled, count, $pegs, dispatch(tuning.level, $simd) $body);
        result
    }};
    (@unrolled $unrolled:expr, $count:expr, $pegs:ident, $($copy:tt)*) => {
        match $unrolled {
            Some(4) => dispatch_by_pegs!(@copy $pegs = 4, $($copy)*),
            Some(5) => dispatch_by_pegs!(@copy $pegs = 5, $($copy)*),
            Some(6) => dispatch_by_pegs!(@copy $pegs = 6, $($copy)*),
            Some(7) => dispatch_by_pegs!(@copy $pegs = 7, $($copy)*),
            Some(8) => dispatch_by_pegs!(@copy $pegs = 8, $($copy)*),
            _ => dispatch_by_pegs!(@copy $pegs = $count, $($copy)*),
        }
    };
    (@copy $pegs:ident = $count:expr, vectorize($simd:ident) $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || {
            let $pegs = $count;
            $body
        })
    };
    (@copy $pegs:ident = $count:expr, dispatch($level:expr, $simd:ident) $body:expr) => {
        fearless_simd::dispatch!($level, $simd => {
            let $pegs = $count;
            $body
        })
    };
}
pub(crate) use dispatch_by_pegs;
