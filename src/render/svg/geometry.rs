//! What a layout takes and gives, in pixels, with y growing downwards.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

/// An edge between two boxes, given by their places in the list of boxes.
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub label: Size,
}

/// The way that one link takes.
pub struct Route {
    /// From the side of one box to the side of the other. The line bends towards the points between.
    pub points: Vec<Point>,
    pub label_centre: Point,
}

pub struct Layout {
    pub size: Size,
    /// The top left corner of each box.
    pub corners: Vec<Point>,
    /// One for each link.
    pub routes: Vec<Route>,
}

impl Point {
    pub fn halfway_to(self, other: Point) -> Point {
        Point { x: self.x.midpoint(other.x), y: self.y.midpoint(other.y) }
    }

    /// The cosine and the sine of the way to `other`, which is down if there is no way to go. `atan2` or `hypot` would
    /// make every run of rcc load the math library, where a square root is one instruction.
    pub fn direction_to(self, other: Point) -> (f64, f64) {
        let (right, down) = (other.x - self.x, other.y - self.y);
        let length = (right * right + down * down).sqrt();
        if length == 0.0 { (0.0, 1.0) } else { (right / length, down / length) }
    }

    /// The top left corner of a box that has this point as its centre.
    pub fn corner_of(self, size: Size) -> Point {
        Point { x: self.x - size.width / 2.0, y: self.y - size.height / 2.0 }
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.1},{:.1}", self.x, self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_has_length_one_even_between_equal_points() {
        let start = Point { x: 1.0, y: 1.0 };
        assert_eq!(start.direction_to(Point { x: -2.0, y: 5.0 }), (-0.6, 0.8));
        assert_eq!(start.direction_to(start), (0.0, 1.0));
    }
}
