//! Lays a graph out in layers from top to bottom, with dugong's implementation of Sugiyama's method.

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, WorkControl, WorkError};

use super::geometry::{Layout, Link, Point, Route, Size};

/// In dugong's units, which count steps and so are the same on every run. An edge that passes many layers is costly, so
/// the number of boxes alone does not bound the time.
const MOST_WORK: usize = 20_000_000;

/// The width and the height of an edge from a box to itself.
const LOOP: f64 = 20.0;

struct Budget(usize);

impl WorkControl for Budget {
    fn charge(&mut self, units: usize) -> Result<(), WorkError> {
        self.0 = self.0.checked_sub(units).ok_or(WorkError::Interrupted)?;
        Ok(())
    }
}

/// The first box is the entry, and no two `links` have the same ends. `None` if the graph is too tangled.
pub fn lay_out(boxes: &[Size], links: &[Link]) -> Option<Layout> {
    let mut graph = Graph::new(GraphOptions { multigraph: true, compound: false, directed: true });
    graph.set_graph(GraphLabel { nodesep: 28.0, ranksep: 36.0, edgesep: 18.0, ..GraphLabel::default() });
    for (index, &Size { width, height }) in boxes.iter().enumerate() {
        graph.set_node(name_of(index), NodeLabel { width, height, ..NodeLabel::default() });
    }
    for &Link { from, to, label: Size { width, height } } in links {
        let label = EdgeLabel { width, height, weight: 1.0, ..EdgeLabel::default() };
        graph.set_edge_named(name_of(from), name_of(to), None::<String>, Some(label));
    }
    dugong::layout_controlled(&mut graph, &mut Budget(MOST_WORK)).ok()?;

    // dugong's own bounds cover boxes and labels, but not an edge that passes outside them.
    let edge_of = |link: &Link| graph.edge(&name_of(link.from), &name_of(link.to), None);
    let bends = || links.iter().filter_map(edge_of).flat_map(|edge| &edge.points).map(|point| point.x);
    let (left, right) = (bends().fold(0.0, f64::min), bends().fold(graph.graph().width, f64::max));
    let point = |x: f64, y: f64| Point { x: x - left, y };

    let corner = |(index, &size)| {
        let node = graph.node(&name_of(index))?;
        Some(point(node.x?, node.y?).corner_of(size))
    };
    let corners: Vec<Point> = boxes.iter().enumerate().map(corner).collect::<Option<_>>()?;
    let route = |link: &Link| {
        let edge = edge_of(link)?;
        let points = if link.from == link.to {
            self_loop(corners[link.from], boxes[link.from])
        } else {
            edge.points.iter().map(|bend| point(bend.x, bend.y)).collect()
        };
        Some(Route { points, label_centre: point(edge.x.unwrap_or_default(), edge.y.unwrap_or_default()) })
    };
    let routes = links.iter().map(route).collect::<Option<_>>()?;
    Some(Layout { size: Size { width: right - left, height: graph.graph().height }, corners, routes })
}

/// dugong keeps room for it to the right of the box.
fn self_loop(corner: Point, size: Size) -> Vec<Point> {
    let (x, y) = (corner.x + size.width, corner.y + size.height / 2.0);
    let turns = [(0.0, 0.5), (1.0, 0.5), (1.0, -0.5), (0.0, -0.5)];
    turns.map(|(out, down)| Point { x: x + out * LOOP, y: y + down * LOOP }).into()
}

fn name_of(index: usize) -> String {
    format!("box{index}")
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;

    use super::*;

    fn graphs() -> impl Strategy<Value = (Vec<Size>, Vec<(usize, usize)>)> {
        let size = (20.0..400.0, 20.0..200.0).prop_map(|(width, height)| Size { width, height });
        vec(size, 1..12).prop_flat_map(|boxes| {
            let ends = btree_set((0..boxes.len(), 0..boxes.len()), 0..=boxes.len().pow(2).min(24));
            (Just(boxes), ends.prop_map(Vec::from_iter))
        })
    }

    fn touches(point: Point, corner: Point, size: Size) -> bool {
        (corner.x - 0.1..corner.x + size.width + 0.1).contains(&point.x)
            && (corner.y - 0.1..corner.y + size.height + 0.1).contains(&point.y)
    }

    #[test]
    fn a_graph_with_edges_everywhere_is_given_up() {
        let boxes = [Size { width: 50.0, height: 20.0 }; 80];
        let ends = (0..boxes.len()).flat_map(|from| (0..boxes.len()).map(move |to| (from, to)));
        let links: Vec<_> = ends.map(|(from, to)| Link { from, to, label: Size::default() }).collect();
        assert!(lay_out(&boxes, &links).is_none());
    }

    proptest! {
        #[test]
        fn each_edge_of_any_graph_runs_between_its_boxes((boxes, ends) in graphs()) {
            let label = |from| Size { width: 40.0 * (from % 2) as f64, height: 19.0 * (from % 2) as f64 };
            let links: Vec<_> = ends.iter().map(|&(from, to)| Link { from, to, label: label(from) }).collect();
            let layout = lay_out(&boxes, &links).unwrap();
            for (Link { from, to, .. }, Route { points, .. }) in links.iter().zip(&layout.routes) {
                prop_assert!(touches(points[0], layout.corners[*from], boxes[*from]));
                prop_assert!(touches(points[points.len() - 1], layout.corners[*to], boxes[*to]));
                prop_assert!(points.iter().all(|&point| touches(point, Point::default(), layout.size)));
            }
        }
    }
}
