//! Phi of Towse & Neil (1998): whether a symbol returns after a given lag more often than the
//! shorter stretches predict.

const MAX_ORDER: usize = 7;

/// For each order, `[observed, expected]` counts of words whose ends are `[equal, different]`.
pub(super) struct Phi {
    tables: [[[f64; 2]; 2]; MAX_ORDER + 1],
    cells: f64,
}

/// The count of the binary word `w` of length `k` is at `2^k + w`; its last bit is the lowest.
type Words = [u32; 2 << MAX_ORDER];

impl Phi {
    pub(super) fn new(symbols: &[u8], size: usize) -> Self {
        let mut tables = [[[0.0; 2]; 2]; MAX_ORDER + 1];
        for symbol in 0..size as u8 {
            let words = count_words(symbols, symbol);
            for (order, table) in tables.iter_mut().enumerate().skip(2) {
                add_order(table, &words, order);
            }
        }
        Self { tables, cells: (size * symbols.len()) as f64 }
    }

    pub(super) fn of(&self, order: usize) -> Result<f64, &'static str> {
        let [[a, b], [c, d]] = self.tables[order];
        let margins = (a + b) * (c + d) * (a + c) * (b + d);
        if margins == 0.0 {
            return Err("no other outcome was possible at this lag");
        }
        let chi_square = (a + b + c + d) * (a * d - b * c).powi(2) / margins;
        let phi = 100.0 * (chi_square / self.cells).sqrt();
        Ok(if b > d && phi > 0.0 { -phi } else { phi })
    }
}

/// Recodes the sequence as is / is not `symbol`, and counts the words of every length.
fn count_words(symbols: &[u8], symbol: u8) -> Words {
    let mut words = [0; 2 << MAX_ORDER];
    let mut recent = 0_u8;
    for (at, &next) in symbols.iter().enumerate() {
        recent = recent << 1 | u8::from(next == symbol);
        let marker = 1 << (at + 1).min(MAX_ORDER);
        words[marker | usize::from(recent) & (marker - 1)] += 1;
    }
    // A word opens the sequence, and is counted above, or it follows a 0 or a 1.
    for length in (0..MAX_ORDER).rev() {
        let size = 1 << length;
        for word in 0..size {
            words[size + word] += words[2 * size + word] + words[3 * size + word];
        }
    }
    words
}

fn add_order([observed, expected]: &mut [[f64; 2]; 2], words: &Words, order: usize) {
    let count =
        |length: usize, word: usize| f64::from(words[(1 << length) | (word % (1 << length))]);
    for middle in 0..1 << (order - 2) {
        let divisor = count(order - 2, middle);
        if divisor == 0.0 {
            continue;
        }
        for (first, last) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let word = first << (order - 1) | middle << 1 | last;
            observed[first ^ last] += count(order, word);
            expected[first ^ last] +=
                count(order - 1, word >> 1) * count(order - 1, word) / divisor;
        }
    }
}
