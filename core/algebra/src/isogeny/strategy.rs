//! The optimal strategy of De Feo, Jao and Plût (ePrint 2011/506) for a chain of equal isogenies.

/// For each height of a point above its kernel, the height to multiply it down to next.
pub struct Strategy(Vec<u32>);

impl Strategy {
    /// The strategy for a chain of this length, from the costs of going down one height and of an image.
    pub fn new(length: u32, lowering: u32, image: u32) -> Self {
        let mut costs = vec![0; 2];
        let mut splits = vec![1; 2];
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
    pub fn next<P>(&self, stack: &mut Vec<(P, u32)>, lower: impl Fn(&P, u32) -> P) -> Option<P> {
        while let Some((point, height @ 2..)) = stack.last() {
            let split = self.0[*height as usize];
            stack.push((lower(point, height - split), split));
        }
        let (kernel, _) = stack.pop()?;
        stack.iter_mut().for_each(|(_, height)| *height -= 1);
        Some(kernel)
    }
}

#[test]
fn a_strategy_costs_what_the_best_does() {
    for (lowering, image) in [(32, 22), (2, 1)] {
        let mut best = vec![0; 2];
        for length in 2..150 {
            let cost = |split: usize| {
                best[split] + best[length - split] + (length - split) * lowering + split * image
            };
            best.push((1..length).map(cost).min().unwrap());
            let strategy = Strategy::new(length as u32, lowering as u32, image as u32);
            let cost = std::cell::Cell::new(0);
            let mut stack = vec![((), length as u32)];
            while strategy
                .next(&mut stack, |(), times| cost.update(|cost| cost + times as usize * lowering))
                .is_some()
            {
                cost.update(|cost| cost + stack.len() * image);
            }
            assert_eq!(cost.get(), best[length]);
        }
    }
}
