//! The optimal strategy of De Feo, Jao and Plût for a chain of equal isogenies.

/// For each height of a point above its kernel, the height to multiply it down to next.
pub(crate) struct Strategy(Vec<u32>);

impl Strategy {
    /// With the costs of going down one height, and of an image.
    pub(crate) fn new(length: u32, lowering: u32, image: u32) -> Self {
        let (mut costs, mut splits) = (vec![0; 2], vec![1; 2]);
        for height in 2..=length {
            let cost = |split: u32| {
                costs[split as usize]
                    + costs[(height - split) as usize]
                    + (height - split) * lowering
                    + split * image
            };
            // The cost is convex, so the best split moves by at most one.
            let last = splits[height as usize - 1];
            let split = if last + 1 < height && cost(last + 1) < cost(last) { last + 1 } else { last };
            costs.push(cost(split));
            splits.push(split);
        }
        Self(splits)
    }

    /// Takes the next kernel off a stack of points and heights. The rest must then be mapped through it.
    pub(crate) fn next<P>(&self, stack: &mut Vec<(P, u32)>, lower: impl Fn(&P, u32) -> P) -> Option<P> {
        while let Some((point, height @ 2..)) = stack.last() {
            let split = self.0[*height as usize];
            stack.push((lower(point, height - split), split));
        }
        let (kernel, _) = stack.pop()?;
        stack.iter_mut().for_each(|(_, height)| *height -= 1);
        Some(kernel)
    }
}
