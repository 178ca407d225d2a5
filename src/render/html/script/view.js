// A view in a pane: its rows with their folds and steps, or its graphs.

class ViewSheet {
  constructor(view) {
    Object.assign(this, { view, rows: view.rows, folded: new Set(), linked: new Set(), cursor: -1 });
    // A fold among steps stands for some of them, such as a library among the linker's inputs.
    const depths = new Set(view.rows.filter((row) => row.role === "step").map((row) => row.depth));
    const isStep = ({ role, depth }) => role === "step" || (role === "fold" && depths.has(depth));
    this.steps = [...view.rows.keys()].filter((index) => isStep(view.rows[index]));
    /** A place in `steps`, or -1 while all are shown alike. */
    this.step = -1;
    this.isDrawn = view.graphs.length > 0;
  }

  /** `refreshTools` is to be called when `tools` has something new. */
  open(scroller, refreshTools) {
    Object.assign(this, { scroller, refreshTools, lines: null });
    if (this.rows.length === 0) scroller.replaceChildren(note(this.view.whenEmpty));
    else if (this.isDrawn) scroller.replaceChildren(this.drawGraphs());
    else this.lines = new Lines(scroller, (line) => this.drawRow(this.shown[line]));
    scroller.firstChild.onclick = (event) => this.click(event);
    this.findShown();
  }

  tools() {
    const tools = [];
    if (selection.trace.length > 0 && this.step < 0) {
      const count = this.linked.size;
      const found = this.isAround ? `nothing from it alone; ${count} from the text around it` : `${count} linked`;
      tools.push(span("count", count === 0 ? "nothing linked here" : found));
    }
    if (this.view.graphs.length > 0) {
      tools.push(button(() => this.toggleDrawing(), {}, this.isDrawn ? "as text" : "as boxes"));
    }
    if (this.steps.length > 1) {
      const { step, steps } = this;
      tools.push(
        button(() => this.advance(-1), { ariaLabel: "Previous step" }, "◂"),
        span("step", step < 0 ? `${steps.length} steps` : `step ${step + 1} of ${steps.length}`),
        button(() => this.advance(1), { ariaLabel: "Next step" }, "▸"),
      );
    }
    return tools;
  }

  follow(origin) {
    Object.assign(this, links(selection.trace[0], this.view));
    if (origin === this) return this.redraw();
    this.step = -1;
    // A selection that returns to where it was made finds its own row.
    if (!this.linked.has(this.cursor)) [this.cursor = -1] = this.linked;
    this.unfoldAbove(this.cursor);
    this.redraw();
    this.reveal(this.cursor, [...this.linked].at(-1));
  }

  // Choosing a row.

  click({ target }) {
    const row = target.closest("[data-row]")?.dataset.row;
    if (row === undefined || !getSelection().isCollapsed) return;
    if (target.matches(".fold") && this.hasChildren(Number(row))) this.toggleFold(Number(row));
    else this.select(Number(row));
  }

  select(index, step = -1) {
    Object.assign(this, { cursor: index, step });
    selection.set(this.rows[index].trace, this);
  }

  move(by) {
    if (this.shown.length === 0) return;
    this.select(this.shown[clamp(this.shown.indexOf(this.cursor) + by, 0, this.shown.length - 1)]);
    this.reveal(this.cursor);
  }

  reveal(index, last = index) {
    if (index < 0) return;
    if (this.lines) this.lines.reveal(...[index, last].map((row) => this.shown.findLastIndex((at) => at <= row)));
    else this.scroller.querySelector(`[data-row="${index}"]`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  // Folds.

  hasChildren(index) {
    return this.rows[index + 1]?.depth > this.rows[index].depth;
  }

  /** The index after a row's last descendant. */
  endOf(index) {
    let end = index + 1;
    while (this.rows[end]?.depth > this.rows[index].depth) end++;
    return end;
  }

  findShown() {
    this.shown = [];
    for (let index = 0; index < this.rows.length; index = this.folded.has(index) ? this.endOf(index) : index + 1) {
      this.shown.push(index);
    }
  }

  toggleFold(index = this.cursor) {
    if (!this.lines || index < 0 || !this.hasChildren(index)) return;
    if (!this.folded.delete(index)) this.folded.add(index);
    this.cursor = index;
    this.findShown();
    this.redraw();
  }

  unfoldAbove(row) {
    for (const index of this.folded) if (index < row && row < this.endOf(index)) this.folded.delete(index);
    this.findShown();
  }

  // Steps. The way leads round from the last step to the whole view, and on to the first.

  advance(by) {
    if (this.steps.length < 2) return;
    const places = this.steps.length + 1;
    const next = this.steps.findIndex((index) => index >= this.cursor);
    const startsAtCursor = this.step < 0 && by > 0 && this.cursor !== this.steps.at(-1);
    const step = startsAtCursor ? (next < 0 ? this.steps.length - 1 : next) : ((this.step + 1 + by + places) % places) - 1;
    if (step < 0) return this.select(this.cursor);
    const index = this.steps[step];
    this.endOfStep = Math.min(this.endOf(index), this.steps[step + 1] ?? Infinity);
    this.unfoldAbove(index);
    this.select(index, step);
    this.reveal(index, this.endOfStep - 1);
  }

  // Drawing.

  redraw() {
    if (this.lines) return this.lines.redraw(this.shown.length);
    for (const drawn of this.scroller.querySelectorAll("[data-row]")) {
      drawn.setAttribute("class", this.stateOf(Number(drawn.dataset.row)));
    }
  }

  stateOf(index) {
    const cursor = index === this.cursor ? "cursor" : "";
    if (this.step < 0) return this.linked.has(index) ? `${this.isAround ? "around" : "linked"} ${cursor}` : cursor;
    if (index < this.steps[this.step]) return cursor;
    return `${index < this.endOfStep ? "this-step" : "later-step"} ${cursor}`;
  }

  piecesOf(index) {
    return this.rows[index].pieces.map(([className, text]) => span(className, text));
  }

  drawRow(index) {
    const pieces = this.piecesOf(index);
    const leaf = this.view.isTree ? "·" : " ";
    const fold = span("fold", this.folded.has(index) ? "▸" : this.hasChildren(index) ? "▾" : leaf);
    pieces.splice(pieces[0]?.matches(".margin") ? 1 : 0, 0, fold);
    if (this.folded.has(index)) pieces.push(span("faint", `  … ${this.endOf(index) - index - 1} folded`));
    const drawn = element("div", { className: `line-of-text ${this.stateOf(index)}` });
    pieces.forEach((piece) => drawn.append(piece));
    drawn.dataset.row = index;
    return drawn;
  }

  drawGraphs() {
    const graphs = element("div", { className: "graphs" });
    for (const { heading, svg, refusal } of this.view.graphs) {
      const caption = element("figcaption", {}, ...this.piecesOf(heading));
      caption.dataset.row = heading;
      const excuse = `This ${refusal}. Choose “as text” to read it.`;
      // The drawing is rcc's own markup, in which all text is escaped.
      const drawing = svg ? element("div", { innerHTML: svg }) : note(excuse);
      graphs.append(element("figure", {}, caption, drawing));
    }
    return graphs;
  }

  toggleDrawing() {
    this.isDrawn = !this.isDrawn;
    this.folded.clear();
    this.open(this.scroller, this.refreshTools);
    this.follow(null);
    this.refreshTools();
  }
}
