struct Point { int x, y; };
struct Tagged { char tag[4]; };
struct Line : Tagged { Point ends[2]; int width = ends[1].x + 1; };
struct Origin { operator Point() const { return {8, 9}; } };
union Either { char letter; long number; };
struct Variant { int kind; union { int whole; double real; }; int : 3; unsigned bits : 4; };

int main() {
    Line elided = {"abc", 1, 2, 3};
    if (elided.tag[2] != 'c' || elided.ends[0].y != 2 || elided.ends[1].y != 0 || elided.width != 4) return 1;
    Line converted{{}, Origin(), {5, 6}, 7};
    if (converted.tag[0] || converted.ends[0].y != 9 || converted.ends[1].x != 5 || converted.width != 7) return 2;
    Point points[] = {1, 2, {3}, 4};
    if (sizeof points != 3 * sizeof(Point) || points[1].y != 0 || points[2].x != 4) return 3;
    Either first = {'x'}, chosen = {.number = 1L << 40};
    Variant variant = {.real = 2.5, .bits = 9};
    return first.letter != 'x' || chosen.number != 1L << 40 || variant.kind || variant.real != 2.5 || variant.bits != 9;
}
