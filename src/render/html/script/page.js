// The page as a whole: the pipeline bar, what each pane shows, the diagnostics and the keys.

const { stages, units, files, diagnostics } = compile;
const views = compile.views.toSorted((a, b) => a.stage - b.stage);
const [beside, current] = [new Pane(byId("beside")), new Pane(byId("current"))];
const failedStage = diagnostics.reduce((first, said) => (said.isError ? Math.min(first, said.stage) : first), Infinity);
const place = { stage: 0, unit: 0 };
/** For each stage, the name of the view that it last showed. */
const lastViews = new Map();

const viewsOfUnit = () => views.filter(({ unit }) => unit === null || unit === place.unit);
const viewsOfStage = (stage) => viewsOfUnit().filter((view) => view.stage === stage);

// The current view.

function goTo(stage, name = lastViews.get(stage)) {
  const offered = viewsOfStage(stage);
  const view = offered.find((view) => view.name === name) ?? offered[0];
  place.stage = stage;
  lastViews.set(stage, view?.name);
  [...byId("pipeline").children].forEach((button, index) => (button.ariaCurrent = index === stage));
  [...byId("purpose").children].forEach((sentence, index) => (sentence.ariaHidden = index !== stage));
  const tab = (other) => button(() => choose(stage, other.name), { ariaCurrent: other === view }, other.name);
  byId("tabs").replaceChildren(...offered.map(tab));
  byId("summary").replaceChildren(...prose(view?.summary ?? ""));
  byId("unit").value = place.unit;
  if (view) current.showView(view);
  else if (stage >= failedStage) current.showNote("An error stopped the compile before this stage was done.");
  else current.showNote("This page was written without the views of this stage. `--dump-stage=all` includes them.");
}

/** After a click on a stage or a view, the keys are for that view. */
function choose(stage, name) {
  goTo(stage, name);
  current.scroller.focus();
}

/** Shows a stage's first view or, from one of its views, the next. */
function cycle(stage) {
  const offered = viewsOfStage(stage);
  goTo(stage, offered[(offered.indexOf(current.key) + 1) % offered.length]?.name);
}

function goToNeighbour(by) {
  const offered = viewsOfUnit();
  const isBeyond = (view) => Math.sign(view.stage - place.stage) === by;
  const inNextStage = by > 0 ? offered.find(isBeyond) : offered.findLast(isBeyond);
  const view = current.sheet ? offered[offered.indexOf(current.key) + by] : inNextStage;
  if (view) goTo(view.stage, view.name);
}

function setUnit(unit) {
  place.unit = unit;
  goTo(place.stage);
}

function buildPipeline() {
  stages.forEach(({ phase, title, purpose }, stage) => {
    byId("purpose").append(element("p", {}, element("b", {}, `${title}. `), ...prose(purpose)));
    const hasFailed = stage === failedStage;
    const className = hasFailed ? "failed" : views.some((view) => view.stage === stage) ? "" : "absent";
    const label = element("b", {}, `${hasFailed ? "✗ " : ""}${phase ?? "back end"}`);
    const hint = hasFailed ? `${title}: an error stopped the compile here` : title;
    byId("pipeline").append(button(() => choose(stage), { className, title: hint }, label, span("", title)));
  });
  units.forEach((name, unit) => byId("unit").add(new Option(name, unit)));
  byId("unit").hidden = units.length < 2;
  byId("unit").onchange = ({ target }) => {
    const unit = Number(target.value);
    setUnit(unit);
    if (beside.sheet instanceof SourceSheet) showBeside(mainFileOf(unit));
    current.scroller.focus();
  };
}

// What stands beside it. A choice is a file's number, or a view's number after those.

const mainFileOf = (unit) => files.findIndex(({ name }) => name === units[unit]);

function showBeside(choice) {
  const [file, view] = [files[choice], views[choice - files.length]];
  byId("choice").value = choice;
  document.querySelector("main").classList.toggle("two-views", Boolean(view));
  if (file) beside.showFile(choice);
  else if (view) beside.showView(view);
  else beside.showNote("There is no source to show.");
  if (file && !file.units.includes(place.unit)) setUnit(file.units[0]);
}

function buildChoices() {
  const group = (label) => byId("choice").appendChild(element("optgroup", { label }));
  const [ofFiles, ofViews] = [group("Source"), group("Compare with a view")];
  files.forEach(({ name }, file) => ofFiles.append(new Option(name, file)));
  views.forEach(({ name, unit }, index) => {
    const label = units.length > 1 && unit !== null ? `${name} (${units[unit]})` : name;
    ofViews.append(new Option(label, files.length + index));
  });
  byId("choice").onchange = ({ target }) => {
    showBeside(Number(target.value));
    beside.scroller.focus();
  };
}

function followSelection(origin) {
  const [file] = selection.trace[0] ?? [];
  if (file !== undefined && beside.sheet instanceof SourceSheet && beside.key !== file) showBeside(file);
  else beside.follow(origin);
  current.follow(origin);
}

function buildDiagnostics() {
  byId("diagnostics").hidden = diagnostics.length === 0;
  for (const { text, isError, trace } of diagnostics) {
    const [title, ...rest] = text.trimEnd().split(/(?=\n)/);
    const properties = { className: isError ? "error" : "warning", onclick: () => selection.set(trace, null) };
    byId("diagnostics").append(element("pre", properties, element("b", {}, title), rest.join("")));
  }
}

// Keys and colours.

const activePane = () => (document.activeElement === beside.scroller ? beside : current);
const KEYS = {
  ArrowLeft: () => goToNeighbour(-1),
  ArrowRight: () => goToNeighbour(1),
  ArrowUp: () => activePane().sheet?.move(-1),
  ArrowDown: () => activePane().sheet?.move(1),
  Enter: () => activePane().sheet?.toggleFold?.(),
  Escape: () => selection.set([], null),
  ".": () => steppingSheet()?.advance(1),
  ",": () => steppingSheet()?.advance(-1),
  H: () => goTo(Math.max(place.stage - 1, 0)),
  L: () => goTo(Math.min(place.stage + 1, stages.length - 1)),
  Tab: () => (activePane() === beside ? current : beside).scroller.focus(),
};
const { ArrowLeft, ArrowRight, ArrowUp, ArrowDown } = KEYS;
Object.assign(KEYS, { "[": ArrowLeft, "]": ArrowRight, h: ArrowLeft, l: ArrowRight, k: ArrowUp, j: ArrowDown });
stages.forEach(({ phase }, stage) => (KEYS[phase ?? "b"] = () => cycle(stage)));

const steppingSheet = () => [activePane().sheet, current.sheet].find((sheet) => sheet instanceof ViewSheet);

document.onkeydown = (event) => {
  const isForControl = event.target.matches(event.key === "Enter" ? "select, button" : "select");
  // Shift with Tab leaves the panes, and outside them Tab goes from control to control as on any page.
  if (event.key === "Tab" && (event.shiftKey || !event.target.matches(".sheet"))) return;
  if (isForControl || event.ctrlKey || event.altKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
};

// Marking a selection takes the browser's own away, so copying falls back on ours.
document.oncopy = (event) => {
  if (!getSelection().isCollapsed || selection.trace.length === 0) return;
  event.clipboardData.setData("text/plain", textAt(selection.trace[0]));
  event.preventDefault();
};

function followColourScheme() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.onchange = () => document.documentElement.classList.toggle("dark", prefersDark.matches);
  prefersDark.onchange();
  byId("theme").onclick = () => document.documentElement.classList.toggle("dark");
}

followColourScheme();
buildPipeline();
buildChoices();
buildDiagnostics();
selection.onchange = followSelection;
// A page opens where its compile failed, or else at the first view that was asked for.
goTo(failedStage < Infinity ? failedStage : (compile.views[0]?.stage ?? 0), compile.views[0]?.name);
showBeside(mainFileOf(0));
selection.set(diagnostics.find((said) => said.isError)?.trace ?? [], null);
