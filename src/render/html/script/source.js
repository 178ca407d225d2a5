// A source file in a pane. Clicking selects a word, dragging a stretch of text, and a line's number that line.

const IN_WORD = /[\p{L}\p{N}_$]/u;

class SourceSheet {
  constructor(file) {
    this.file = file;
    this.text = compile.files[file].text;
    this.starts = [0, ...Array.from(this.text.matchAll(/\n(?!$)/g), (newline) => newline.index + 1)];
    this.cursor = -1;
    this.severities = new Map();
    for (const { trace: [used], isError } of compile.diagnostics) {
      const line = used?.[0] === file ? this.lineAt(used[1]) : null;
      if (isError || !this.severities.has(line)) this.severities.set(line, isError ? "error" : "warning");
    }
  }

  open(scroller) {
    this.lines = new Lines(scroller, (line) => this.draw(line));
    this.lines.element.style.setProperty("--digits", String(this.starts.length).length);
    this.lines.element.onclick = (event) => this.click(event);
  }

  tools() {
    return [];
  }

  follow(origin) {
    const marked = origin !== this && selection.trace.find(([file]) => file === this.file);
    if (marked) this.cursor = this.lineAt(marked[1]);
    this.lines.redraw(this.starts.length);
    if (!marked) return;
    this.lines.reveal(this.cursor, this.lineAt(marked[2] - 1));
    this.lines.revealSideways(this.lines.element.querySelector(".cursor mark"));
  }

  move(by) {
    this.selectLine(clamp(this.cursor + by, 0, this.starts.length - 1));
    this.lines.reveal(this.cursor);
  }

  lineAt(offset) {
    return this.starts.findLastIndex((start) => start <= offset);
  }

  textOf(line) {
    return this.text.slice(this.starts[line], this.starts[line + 1]).replace("\n", "");
  }

  draw(line) {
    const [start, text] = [this.starts[line], this.textOf(line)];
    const marks = selection.trace.filter((extent) => overlaps(extent, [this.file, start, start + text.length]));
    const cuts = marks.flatMap(([, ...ends]) => ends.map((end) => clamp(end - start, 0, text.length)));
    const code = span("code");
    let from = 0;
    for (const to of [...new Set([...cuts, text.length])].sort((a, b) => a - b).filter((to) => to > 0)) {
      const mark = marks.find((extent) => holds(extent, [this.file, start + from, start + to]));
      const className = mark === selection.trace[0] ? "used" : "defined";
      code.append(mark ? element("mark", { className }, text.slice(from, to)) : text.slice(from, to));
      from = to;
    }
    // A mark that starts at the end of the line has no character to show on.
    const [file, markStart] = selection.trace[0] ?? [];
    if (file === this.file && markStart === start + text.length) code.append(element("mark", { className: "used gap" }));
    const number = span(`number ${this.severities.get(line) ?? ""}`, line + 1);
    return element("div", { className: `line-of-text ${line === this.cursor ? "cursor" : ""}`, line }, number, code);
  }

  click(event) {
    const line = event.target.closest(".line-of-text")?.line;
    const picked = getSelection();
    if (event.target.matches(".number, .line-of-text") && picked.isCollapsed) return this.selectLine(line);
    if (!picked.rangeCount) return;
    const range = picked.getRangeAt(0);
    const start = this.offsetOf(range.startContainer, range.startOffset);
    const end = this.offsetOf(range.endContainer, range.endOffset);
    if (start === undefined || end === undefined) return;
    // A click leaves the caret at the nearer side of the character.
    const clicked = event.clientX < range.getBoundingClientRect().left ? start - 1 : start;
    this.cursor = this.lineAt(start);
    selection.set([[this.file, ...(start < end ? [start, end] : this.wordAt(clicked))]], this);
  }

  /** The offset in the file of a place in the document, if that is on one of the lines. */
  offsetOf(node, offset) {
    const drawn = (node.closest ? node : node.parentElement).closest(".line-of-text");
    if (!this.lines.element.contains(drawn)) return undefined;
    const before = new Range();
    before.setStart(drawn.lastChild, 0);
    before.setEnd(node, offset);
    return this.starts[drawn.line] + before.toString().length;
  }

  wordAt(offset) {
    const inWord = (at) => IN_WORD.test(this.text[at] ?? "");
    let [start, end] = [offset, offset + 1];
    while (inWord(offset) && inWord(start - 1)) start--;
    while (inWord(offset) && inWord(end)) end++;
    // A character past U+FFFF takes two units.
    if (this.text.codePointAt(start - 1) > 0xffff) start--;
    if (this.text.codePointAt(end - 1) > 0xffff) end++;
    return [start, end];
  }

  selectLine(line) {
    const [start, text] = [this.starts[line], this.textOf(line)];
    const extent = [this.file, start + text.search(/\S/), start + text.trimEnd().length];
    this.cursor = line;
    selection.set(text.trim() ? [extent] : [], this);
  }
}
