// What the keys do.

const KEYS = new Map([
  ["n", () => stepDoubtful(1)],
  ["p", () => stepDoubtful(-1)],
  ["j", () => stepSentence(1)],
  ["k", () => stepSentence(-1)],
  ["r", takeRunnerUp],
  ["x", () => relabel(undefined)],
  ["u", undo],
  ["q", copyChosen],
  ["l", () => followLink(byId("to-corrections"))],
  ["/", () => byId("search").select()],
  ["Enter", confirmLabel],
  ["Escape", backToReading],
  ["?", () => byId("keys").showModal()],
]);
const MAY_REPEAT = "npjk";

function backToReading() {
  showLegend(false);
  if (view.screen === "corrections") followLink(byId("to-reading"));
  else if (view.selected !== null) deselect();
  else clearSearch();
}

function actionFor({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (ctrlKey || metaKey || altKey) return key === "z" && !altKey && !shiftKey && undo;
  if (KEYS.has(key)) return KEYS.get(key);
  const code = view.selected !== null && key.length === 1 && [...rolesOf(view.doc).keys()][ROLE_KEYS.indexOf(key)];
  return code && (() => relabel(code));
}

function pressInSearch(event) {
  if (event.isComposing) return;
  if (event.key === "Enter") stepHit(event.shiftKey ? -1 : 1);
  if (event.key === "Escape") clearSearch();
  // On a touch screen the keyboard would cover the results.
  if (event.key === "Escape" || (event.key === "Enter" && matchMedia("(hover: none)").matches)) event.target.blur();
}

function press(event) {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Tab") return tabToPanel(event);
  if (event.target.id === "search") return pressInSearch(event);
  if (event.key === "Enter" && event.target.closest("a, button, summary")) return;
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (event.repeat && !MAY_REPEAT.includes(event.key)) return;
  document.activeElement.blur();
  action(event);
}
