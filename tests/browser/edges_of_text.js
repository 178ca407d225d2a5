// Scrolls to some text, and gives its left edge, its right edge and the height of its middle on the screen.
(selector, text) => {
  const holder = [...document.querySelectorAll(selector)].findLast((one) => one.textContent.includes(text));
  holder.scrollIntoView({ block: "nearest" });
  const placeOf = (offset) => {
    const nodes = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode().length < offset) offset -= nodes.currentNode.length;
    return [nodes.currentNode, offset];
  };
  const start = holder.textContent.indexOf(text);
  const range = new Range();
  range.setStart(...placeOf(start));
  range.setEnd(...placeOf(start + text.length));
  const { left, right, top, bottom } = range.getBoundingClientRect();
  return [left, right, (top + bottom) / 2];
}
