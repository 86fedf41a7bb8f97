//! Fits a few unknowns to many linear equations.

/// The normal equations of a fit with `N` unknowns.
pub struct LeastSquares<const N: usize> {
    rows: [([f64; N], f64); N],
}

impl<const N: usize> Default for LeastSquares<N> {
    fn default() -> Self {
        Self { rows: [([0.0; N], 0.0); N] }
    }
}

impl<const N: usize> LeastSquares<N> {
    /// Asks that the unknowns, each times its term, add up to `value`.
    pub fn add(&mut self, terms: [f32; N], value: f32, weight: f32) {
        for ((row, sum), term) in self.rows.iter_mut().zip(terms) {
            let weighted = f64::from(term) * f64::from(weight);
            row.iter_mut().zip(terms).for_each(|(cell, other)| *cell += weighted * f64::from(other));
            *sum += weighted * f64::from(value);
        }
    }

    /// `None` if the equations do not settle every unknown.
    pub fn solve(mut self) -> Option<[f32; N]> {
        // Normal equations are positive definite, so elimination needs no exchange of rows.
        for column in 0..N {
            let (pivot, pivot_sum) = self.rows[column];
            if pivot[column].is_nan() || pivot[column] < 1e-12 {
                return None;
            }
            for (_, (row, sum)) in self.rows.iter_mut().enumerate().filter(|&(i, _)| i != column) {
                let times = row[column] / pivot[column];
                row.iter_mut().zip(pivot).for_each(|(cell, above)| *cell -= times * above);
                *sum -= times * pivot_sum;
            }
        }
        Some(std::array::from_fn(|i| (self.rows[i].1 / self.rows[i].0[i]) as f32))
    }
}
