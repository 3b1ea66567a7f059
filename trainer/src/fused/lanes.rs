//! Arithmetic on rows, written so that the compiler turns it into vector instructions.

const LANES: usize = 16;

/// Runs `work` compiled for the widest vectors that this CPU has. It and all that it calls must be
/// `#[inline(always)]`.
#[inline(always)]
pub fn widest<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// `2^n × e^r` with a polynomial for `e^r`, as the standard library's does not vectorise.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    /// Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    // Less than this would make gradients subnormal, which are very slow.
    let x = x.clamp(-40.0, 40.0);
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let r = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let series =
        1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0)))));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}

/// Folds in separate lanes, since floats may not be reordered for us.
#[inline(always)]
fn fold(
    a: &[f32],
    b: &[f32],
    start: f32,
    each: impl Fn(f32, f32) -> f32,
    join: impl Fn(f32, f32) -> f32,
) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [start; LANES];
    for (a, b) in a.iter().zip(b) {
        for at in 0..LANES {
            lanes[at] = join(lanes[at], each(a[at], b[at]));
        }
    }
    for half in [8, 4, 2, 1] {
        for at in 0..half {
            lanes[at] = join(lanes[at], lanes[at + half]);
        }
    }
    a_rest.iter().zip(b_rest).fold(lanes[0], |all, (&a, &b)| join(all, each(a, b)))
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    fold(a, b, 0.0, |a, b| a * b, |a, b| a + b)
}

#[inline(always)]
pub fn add_scaled(sum: &mut [f32], scale: f32, row: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += scale * value;
    }
}

/// In place. Gives the log of the sum of the exponentials.
#[inline(always)]
pub fn softmax(row: &mut [f32]) -> f32 {
    let most = fold(row, row, f32::MIN, |a, _| a, |a, b| if a > b { a } else { b });
    for value in row.iter_mut() {
        *value = exp(*value - most);
    }
    let sum = fold(row, row, 0.0, |a, _| a, |a, b| a + b);
    for value in row.iter_mut() {
        *value *= 1.0 / sum;
    }
    most + sum.ln()
}
