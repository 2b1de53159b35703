//! Stable sorts for lists that are short, or whose sorting is a small part of the work.
//!
//! The standard sort is compiled anew for each closure, and it is large. `sort_by` sorts indices instead, with one
//! compiled copy, and then swaps the items into that order. Hot loops keep to the standard sort, which is faster.

use std::cmp::Ordering;

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps_that_sort(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// An insertion sort, for lists of a few dozen items at most. It is quick on those, and compiles to little.
#[inline]
pub(crate) fn sort_short_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        let mut place = next;
        while place > 0 && key(&items[place]) < key(&items[place - 1]) {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}

/// For each place in turn, the place to swap it with. For `c a b` that is `1 2 2`, giving `a c b` and then `a b c`.
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut swaps: Vec<usize> = (0..count).collect();
    swaps.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that began in an earlier place has been swapped out of it since, perhaps more than once.
        while swaps[place] < place {
            swaps[place] = swaps[swaps[place]];
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_sorted_as_the_standard_sort_would() {
        for digits in 0..4_usize.pow(6) {
            let mut items: Vec<(usize, u32)> = (0..6).map(|place| (digits / 4_usize.pow(place) % 4, place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            let mut by_insertion = items.clone();
            sort_by_key(&mut items, |item| item.0);
            sort_short_by_key(&mut by_insertion, |item| item.0);
            assert_eq!([&items, &by_insertion], [&expected; 2]);
        }
    }
}
