//! The inverse of a linear map on vectors of m bits.

use alloc::vec;
use alloc::vec::Vec;

use secant_arith::PublicUint;

/// The images under the inverse map, by Gauss–Jordan elimination. The given ones are independent.
pub(super) fn invert_vartime(images: &[PublicUint]) -> Vec<PublicUint> {
    let (m, width) = (images.len(), images.len().div_ceil(64));
    // Each row is an image followed by the vector that maps to it, which sums of rows preserve.
    let row =
        |i: usize| [&images[i].words()[..width], &PublicUint::ONE.shl(i).words()[..width]].concat();
    let mut rows: Vec<Vec<u64>> = (0..m).map(row).collect();
    let mut with_bit = vec![0; m];
    for column in 0..m {
        let bit = |row: &[u64]| (row[column / 64] >> (column % 64) & 1) as usize;
        let found = (column..m).find(|&i| bit(&rows[i]) == 1).expect("the images are a basis");
        rows.swap(column, found);
        // A branch on each random bit would take longer than the sums.
        let mut count = 0;
        for (i, row) in rows.iter().enumerate() {
            with_bit[count] = i;
            count += bit(row);
        }
        let pivot = rows[column].clone();
        for &i in &with_bit[..count] {
            rows[i].iter_mut().zip(&pivot).for_each(|(word, term)| *word ^= term);
        }
        rows[column] = pivot;
    }
    rows.iter().map(|row| PublicUint::from_words(&row[width..])).collect()
}
