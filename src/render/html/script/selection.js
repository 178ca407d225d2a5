// The compile, as `data.rs` describes it, and the one selection that every pane follows.
//
// An extent is [file, start, end]. A trace is the extent where something is used, then those in the definitions of the
// macros that produced it.

const compile = JSON.parse(byId("compile").textContent);

const overlaps = ([file, start, end], [otherFile, from, to]) => file === otherFile && start < to && from < end;
const holds = ([file, start, end], [otherFile, from, to]) => file === otherFile && start <= from && to <= end;

/** The indices of the rows that `selected` is linked to. This is `views::linked`, and a test compares the two. */
function linked(selected, rows) {
  let nearest = [];
  let least = Infinity;
  rows.forEach((row, index) => {
    for (const extent of row.trace.filter((extent) => overlaps(extent, selected))) {
      const distance = holds(selected, extent) ? 0 : extent[2] - extent[1];
      if (distance < least) [nearest, least] = [[], distance];
      if (distance === least) nearest.push(index);
    }
  });
  return new Set(nearest);
}

const selection = {
  /** Empty while nothing is selected. */
  trace: [],
  onchange: null,

  /** `sheet` is where the user made the selection, which therefore does not scroll. */
  set(trace, sheet) {
    this.trace = trace;
    this.onchange(sheet);
  },
};
