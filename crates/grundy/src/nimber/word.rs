//! The nim product of machine words, through logarithms in the subfield of 16 bits.

use std::sync::LazyLock;

/// The count of non-zero elements of the 16-bit field.
const ORDER: usize = (1 << 16) - 1;

static FIELD: LazyLock<Logarithms> = LazyLock::new(Logarithms::new);

struct Logarithms {
    of: Box<[u16; 1 << 16]>,
    power: Box<[u16; 1 << 16]>,
    /// The logarithm of 2^15.
    top: u32,
}

pub(super) fn product(a: u64, b: u64) -> u64 {
    let field = &*FIELD;
    let (a0, a1, b0, b1) = (a as u32, (a >> 32) as u32, b as u32, (b >> 32) as u32);
    let low = field.product_32(a0, b0);
    let high = field.product_32(a0 ^ a1, b0 ^ b1) ^ low;
    u64::from(high) << 32 | u64::from(low ^ field.times_top_32(field.product_32(a1, b1)))
}

impl Logarithms {
    /// Tries each number outside the 8-bit subfield until the powers of one reach every element.
    fn new() -> Self {
        let (mut of, mut power) = (Box::new([0u16; 1 << 16]), Box::new([1u16; 1 << 16]));
        for generator in 256.. {
            // A product is linear in each factor, so two bytes' worth of them give every other.
            let by_byte = |shift: u32| -> [u16; 256] {
                std::array::from_fn(|byte| slow_product((byte as u16) << shift, generator, 16))
            };
            let (by_low, by_high) = (by_byte(0), by_byte(8));
            let mut exponent = 0;
            while exponent == 0 || power[exponent] != 1 {
                of[usize::from(power[exponent])] = exponent as u16;
                let [low, high] = power[exponent].to_le_bytes().map(usize::from);
                exponent += 1;
                power[exponent] = by_low[low] ^ by_high[high];
            }
            if exponent == ORDER {
                break;
            }
        }
        Self { top: of[1 << 15].into(), of, power }
    }

    /// `a` times the element whose logarithm is `logarithm`, which is below 2^17.
    #[inline]
    fn scale(&self, a: u16, logarithm: u32) -> u16 {
        // 2^16 is 1 modulo the order, and the power at the order itself is 1 again.
        let fold = |sum: u32| (sum & 0xffff) + (sum >> 16);
        let power =
            self.power[usize::from(fold(fold(u32::from(self.of[usize::from(a)]) + logarithm)) as u16)];
        if a == 0 { 0 } else { power }
    }

    /// The product of `a`, `b` and the element whose logarithm is `shift`.
    #[inline]
    fn product_16(&self, a: u16, b: u16, shift: u32) -> u16 {
        let product = self.scale(a, u32::from(self.of[usize::from(b)]) + shift);
        if b == 0 { 0 } else { product }
    }

    #[inline]
    fn product_32(&self, a: u32, b: u32) -> u32 {
        let (a0, a1, b0, b1) = (a as u16, (a >> 16) as u16, b as u16, (b >> 16) as u16);
        let low = self.product_16(a0, b0, 0);
        let high = self.product_16(a0 ^ a1, b0 ^ b1, 0) ^ low;
        u32::from(high) << 16 | u32::from(low ^ self.product_16(a1, b1, self.top))
    }

    /// The product with 2^31.
    #[inline]
    fn times_top_32(&self, a: u32) -> u32 {
        let (low, high) = (a as u16, (a >> 16) as u16);
        u32::from(self.scale(low ^ high, self.top)) << 16 | u32::from(self.scale(high, 2 * self.top))
    }
}

/// The product in the subfield of `width` bits, by halves all the way down.
fn slow_product(a: u16, b: u16, width: u32) -> u16 {
    if a <= 1 || b <= 1 {
        return a * b;
    }
    let half = width / 2;
    let mask = (1 << half) - 1;
    let (a0, a1, b0, b1) = (a & mask, a >> half, b & mask, b >> half);
    let low = slow_product(a0, b0, half);
    let high = slow_product(a0 ^ a1, b0 ^ b1, half) ^ low;
    high << half | (low ^ slow_product(slow_product(a1, b1, half), 1 << (half - 1), half))
}
