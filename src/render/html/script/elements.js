// Building elements. A string always becomes a text node, so nothing that a user wrote is read as markup.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const span = (className, ...children) => element("span", { className }, ...children);
const note = (text) => element("p", { className: "note" }, ...prose(text));
const button = (onclick, properties, ...children) => element("button", { onclick, ...properties }, ...children);

/** A sentence, with what it has in backticks set as code. */
function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
