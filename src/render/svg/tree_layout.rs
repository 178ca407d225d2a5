//! Lays a tree out from left to right, which suits wide labels and keeps the leaves in the order of the source.
//!
//! Each leaf takes a line of its own, and a parent stands halfway between its first and its last child. So each subtree
//! stays within the lines of its leaves, and no two boxes meet.

use super::geometry::{Layout, Link, Point, Route, Size};

/// Between a parent and its children.
const BRANCH: f64 = 28.0;
/// Between two leaves.
const LEADING: f64 = 8.0;

/// `boxes` are of one height and in preorder, and `links` lead from parent to child in the order of the children.
pub fn lay_out(boxes: &[Size], links: &[Link]) -> Layout {
    let mut corners = vec![Point::default(); boxes.len()];
    let mut outer_children: Vec<Option<(usize, usize)>> = vec![None; boxes.len()];
    for &Link { from, to, .. } in links {
        corners[to].x = corners[from].x + boxes[from].width + BRANCH;
        outer_children[from].get_or_insert((to, to)).1 = to;
    }
    let mut height = 0.0;
    for leaf in (0..boxes.len()).filter(|&index| outer_children[index].is_none()) {
        corners[leaf].y = height;
        height += boxes[leaf].height + LEADING;
    }
    for (parent, children) in outer_children.into_iter().enumerate().rev() {
        if let Some((first, last)) = children {
            corners[parent].y = corners[first].y.midpoint(corners[last].y);
        }
    }

    let route = |&Link { from, to, .. }: &Link| {
        let start = Point { x: corners[from].x + boxes[from].width, y: corners[from].y + boxes[from].height / 2.0 };
        let end = Point { x: corners[to].x, y: corners[to].y + boxes[to].height / 2.0 };
        let middle = start.halfway_to(end);
        let points = vec![start, Point { y: start.y, ..middle }, Point { y: end.y, ..middle }, end];
        Route { points, label_centre: middle }
    };
    let width = corners.iter().zip(boxes).map(|(corner, size)| corner.x + size.width).fold(0.0, f64::max);
    Layout { size: Size { width, height }, routes: links.iter().map(route).collect(), corners }
}
