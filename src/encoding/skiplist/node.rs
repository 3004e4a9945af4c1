//! A node of the skiplist, and its tower of links.

use crate::base::Bytes;
use crate::encoding::arena::Id;
use crate::encoding::jemalloc;

/// Fifteen nodes in sixteen are no taller than this.
const SHORT: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    /// The next node that is tall enough to reach this level.
    pub forward: Option<Id>,
    /// How many ranks ahead that node is. With none ahead, how many nodes are left.
    pub span: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub score: f64,
    pub member: Bytes,
    /// The member before this one. The first has none.
    pub backward: Option<Id>,
    tower: Tower,
}

/// Redis sizes each node to its height. Slots in an arena are all one size, so here a short tower
/// stands in the node and only a tall one is allocated.
#[derive(Clone, Debug)]
enum Tower {
    Short { height: u8, links: [Link; SHORT] },
    Tall(Box<[Link]>),
}

impl Tower {
    fn new(height: usize) -> Self {
        if height <= SHORT {
            Self::Short { height: height as u8, links: Default::default() }
        } else {
            Self::Tall(vec![Link::default(); height].into())
        }
    }
}

impl Default for Tower {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Node {
    pub(super) fn new(score: f64, member: Bytes, height: usize) -> Self {
        Self { score, member, backward: None, tower: Tower::new(height) }
    }

    /// One link for each level that the node reaches, level 0 first.
    #[inline]
    pub fn links(&self) -> &[Link] {
        match &self.tower {
            Tower::Short { height, links } => &links[..usize::from(*height)],
            Tower::Tall(links) => links,
        }
    }

    #[inline]
    pub(super) fn links_mut(&mut self) -> &mut [Link] {
        match &mut self.tower {
            Tower::Short { height, links } => &mut links[..usize::from(*height)],
            Tower::Tall(links) => links,
        }
    }

    pub fn height(&self) -> usize {
        self.links().len()
    }

    /// The member after this one.
    #[inline]
    pub fn next(&self) -> Option<Id> {
        self.links()[0].forward
    }

    /// What Redis allocates: a score, a backward pointer, 16 bytes a level, and the member.
    pub fn memory_usage(&self) -> usize {
        jemalloc::size_class(16 + 16 * self.height() + jemalloc::sds_request(self.member.len()))
    }
}
