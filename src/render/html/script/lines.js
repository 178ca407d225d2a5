// A scrolling list of lines, of which only those near the screen exist as elements.

/** More than a screen holds. Three such pages exist at a time. */
const PAGE_OF_LINES = 120;

class Lines {
  /** `draw` gives the element for one line. */
  constructor(scroller, draw) {
    Object.assign(this, { scroller, draw, count: 0, first: 0 });
    this.element = element("div", { className: "lines" });
    scroller.replaceChildren(this.element);
    scroller.onscroll = () => this.firstNearScreen() !== this.first && this.redraw();
  }

  /** In pixels. It follows the width of the window. */
  lineHeight() {
    return this.element.firstChild?.getBoundingClientRect().height || 1;
  }

  firstNearScreen() {
    const page = Math.floor(this.scroller.scrollTop / this.lineHeight() / PAGE_OF_LINES);
    return clamp(page - 1, 0, Math.floor(this.count / PAGE_OF_LINES)) * PAGE_OF_LINES;
  }

  redraw(count = this.count) {
    this.count = count;
    this.first = this.firstNearScreen();
    const end = Math.min(count, this.first + 3 * PAGE_OF_LINES);
    this.element.replaceChildren(...Array.from({ length: end - this.first }, (_, at) => this.draw(this.first + at)));
    this.element.style.paddingTop = `calc(${this.first} * var(--line))`;
    this.element.style.paddingBottom = `calc(${count - end} * var(--line))`;
  }

  /** Scrolls, if it must, to show the line `first` and as much as fits from there to `last`. */
  reveal(first, last = first) {
    const { scrollTop, clientHeight } = this.scroller;
    const height = this.lineHeight();
    const [top, bottom] = [first * height, (last + 2) * height];
    const fits = bottom - top <= clientHeight;
    if (top < scrollTop || (fits ? bottom : top + 2 * height) > scrollTop + clientHeight) {
      this.scroller.scrollTop = top - Math.max(height, (clientHeight - (bottom - top)) / 2);
      this.scroller.onscroll();
    }
  }

  /** Scrolls to the left edge, or else as far right as it takes to show where `part` of a line starts. */
  revealSideways(part) {
    const start = part ? part.getBoundingClientRect().left - this.element.getBoundingClientRect().left : 0;
    const { clientWidth } = this.scroller;
    this.scroller.scrollLeft = start < 0.8 * clientWidth ? 0 : start - clientWidth / 2;
  }
}
