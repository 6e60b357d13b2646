//! The one source of randomness.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The generator for one (seed, name, index). It is named, and the hash is FNV-1a, so that an
/// episode stays the same across releases.
pub(crate) fn dice_for(seed: u64, name: &str, index: u64) -> ChaCha8Rng {
    let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    let mut key = [0; 32];
    for (chunk, word) in key.chunks_mut(8).zip([seed, hash, index]) {
        chunk.copy_from_slice(&word.to_le_bytes());
    }
    ChaCha8Rng::from_seed(key)
}
