//! Straight-line code for the vector kernels.

/// Repeats the body with the constant `$index` below `$count`, which is at most 10, 20 with `columns`
/// and 26 with `wide_columns`; `wide` reaches 13. A loop would leave the unrolling, and with it the use of
/// registers, to the optimiser's thresholds.
macro_rules! unroll {
    ($index:ident < $count:expr => $body:block) => {
        unroll!(@ $index, $count, $body, 0 1 2 3 4 5 6 7 8 9)
    };
    (wide $index:ident < $count:expr => $body:block) => {
        unroll!(@ $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12)
    };
    (columns $index:ident < $count:expr => $body:block) => {
        unroll!(@ $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19)
    };
    (wide_columns $index:ident < $count:expr => $body:block) => {
        unroll!(@ $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25)
    };
    (@ $index:ident, $count:expr, $body:block, $($value:literal)*) => {$({
        const $index: usize = $value;
        if const { below($index, $count) } $body
    })*};
}
pub(crate) use unroll;

pub(crate) const fn below(index: usize, count: usize) -> bool {
    index < count
}
