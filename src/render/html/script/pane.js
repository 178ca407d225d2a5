// One half of the screen, which shows one sheet at a time: a source file or a view.

class Pane {
  constructor(section) {
    this.scroller = section.querySelector(".sheet");
    this.tools = section.querySelector(".tools");
    /** By file number or by view. A sheet keeps its folds and its place while another is shown. */
    this.sheets = new Map();
    this.sheet = null;
  }

  showFile(file) {
    this.show(file, () => new SourceSheet(file));
  }

  showView(view) {
    this.show(view, () => new ViewSheet(view));
  }

  show(key, make) {
    if (!this.sheets.has(key)) this.sheets.set(key, { sheet: make(), scrollTop: 0 });
    if (this.sheet) this.sheets.get(this.key).scrollTop = this.scroller.scrollTop;
    const { sheet, scrollTop } = this.sheets.get(key);
    this.showNote("");
    Object.assign(this, { key, sheet });
    sheet.open(this.scroller, () => this.refreshTools());
    sheet.follow(sheet);
    this.scroller.scrollTo(0, scrollTop);
    this.follow(null);
  }

  showNote(text) {
    this.sheet = this.key = this.scroller.onscroll = null;
    this.scroller.replaceChildren(note(text));
    this.refreshTools();
  }

  follow(origin) {
    this.sheet?.follow(origin);
    this.refreshTools();
  }

  refreshTools() {
    const hadFocus = this.tools.contains(document.activeElement);
    this.tools.replaceChildren(...(this.sheet?.tools() ?? []));
    if (hadFocus) this.scroller.focus();
  }
}
