//! A quick search for the next byte of a class.

/// The offset of the first byte at or after `from` that is `wanted`.
pub fn position(bytes: &[u8], from: usize, wanted: impl Fn(&u8) -> bool) -> Option<usize> {
    let bytes = bytes.get(from..)?;
    if wanted(bytes.first()?) {
        return Some(from);
    }
    // With no early exit inside a block, the compiler tests it in a few vector instructions.
    let (blocks, _) = bytes.as_chunks::<16>();
    let lacks = |block: &&[u8; 16]| !block.iter().fold(false, |any, byte| any | wanted(byte));
    let skipped = blocks.iter().take_while(lacks).count() * 16;
    Some(from + skipped + bytes.get(skipped..)?.iter().position(wanted)?)
}

/// The offset of the first byte at or after `from` that is `wanted` together with the next one.
pub fn pair_position(bytes: &[u8], from: usize, wanted: impl Fn(u8, u8) -> bool) -> Option<usize> {
    let (firsts, seconds) = (bytes.get(from..)?, bytes.get(from + 1..)?);
    let blocks = firsts.as_chunks::<32>().0.iter().zip(seconds.as_chunks::<32>().0);
    let lacks = |(a, b): &(&[u8; 32], &[u8; 32])| {
        !a.iter().zip(*b).fold(false, |any, (a, b)| any | wanted(*a, *b))
    };
    let skipped = blocks.take_while(lacks).count() * 32;
    let mut pairs = firsts.get(skipped..)?.iter().zip(seconds.get(skipped..)?);
    Some(from + skipped + pairs.position(|(a, b)| wanted(*a, *b))?)
}
