// The compile, as `data.rs` describes it, and the one selection that every pane follows.
//
// An extent is [file, start, end]. A trace is the extent where something is used, then those in the definitions of the
// macros that produced it.

const compile = JSON.parse(byId("compile").textContent);

const overlaps = ([file, start, end], [otherFile, from, to]) => file === otherFile && start < to && from < end;
const holds = ([file, start, end], [otherFile, from, to]) => file === otherFile && start <= from && to <= end;
const textAt = ([file, start, end]) => compile.files[file].text.slice(start, end);

/** `selected` and the macro uses that the names in it stand for, in order, with those that overlap made one. */
function reachOf(selected, macros) {
  const uses = macros.filter(([name]) => overlaps(name, selected)).map(([, use]) => use);
  const reach = [];
  for (const extent of [selected, ...uses].sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    const last = reach.at(-1);
    if (last && overlaps(last, extent)) last[2] = Math.max(last[2], extent[2]);
    else reach.push([...extent]);
  }
  return reach;
}

/**
 * The indices of the rows that `selected` is linked to, and whether they come only from the text around it. This is
 * `Reach::links`, and a test compares the two.
 */
function links(selected, { rows, hasMacros }) {
  // Nothing comes from a blank, such as the place of a missing `;`.
  if (!selected || !textAt(selected).trim()) return { linked: new Set(), isAround: false };
  const reach = reachOf(selected, hasMacros ? compile.macros : []);
  let nearest = [];
  let least = Infinity;
  rows.forEach((row, index) => {
    for (const extent of row.trace) {
      const isWithin = reach.some((part) => holds(part, extent));
      if (!isWithin && !overlaps(extent, selected)) continue;
      const distance = isWithin ? 0 : extent[2] - extent[1];
      if (distance < least) [nearest, least] = [[], distance];
      if (distance === least) nearest.push(index);
    }
  });
  return { linked: new Set(nearest), isAround: least > 0 && nearest.length > 0 };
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
