// Which document is open, and what keys and buttons do.

function paint() {
  const left = documents.reduce((sum, doc) => sum + openCount(doc), 0);
  const checked = documents.reduce((sum, doc) => sum + doc.checked.size, 0);
  fill(byId("progress"), `${left.toLocaleString("en")} doubtful to check · ${checked.toLocaleString("en")} checked`);
  byId("next-doubtful").disabled = left === 0;
  byId("contents").hidden = Boolean(view.doc);
  byId("reader").hidden = byId("strip").hidden = !view.doc;
  byId("documents").hidden = !view.doc || documents.length < 2;
  paintInspector();
  if (!view.doc) return drawContents();
  fill(byId("position"), `${view.doc.number} of ${documents.length}`);
  paintText();
  paintStrip();
  paintLegend();
  paintViewport();
}

function openDocument(doc) {
  if (doc) drawDocument(doc);
  else Object.assign(view, { doc: null, selected: null });
  if (addressed() !== view.doc) location.hash = doc.number;
  scrollTo(0, 0);
  paint();
}

const addressed = () => documents[documents.length === 1 ? 0 : location.hash.slice(1) - 1] ?? null;
const stepDocument = (direction) => openDocument(documents.at((view.doc.number - 1 + direction) % documents.length));

const KEYS = new Map([
  ["n", () => stepDoubtful(1)],
  ["p", () => stepDoubtful(-1)],
  ["j", () => stepSentence(1)],
  ["k", () => stepSentence(-1)],
  ["r", takeRunnerUp],
  ["x", () => relabel(undefined)],
  ["u", undo],
  ["Enter", confirmLabel],
  ["Escape", deselect],
  ["?", () => byId("keys").showModal()],
]);

function actionFor(key) {
  if (KEYS.has(key)) return KEYS.get(key);
  const code = view.selected !== null && key.length === 1 && [...rolesOf(view.doc).keys()][ROLE_KEYS.indexOf(key)];
  return code && (() => relabel(code));
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("#search, dialog")) return;
  if (event.key === "Enter" && event.target.closest("a, button")) return;
  const action = actionFor(event.key);
  if (!action) return;
  event.preventDefault();
  document.activeElement.blur();
  action();
});

// A button that kept the focus after a click would take the next Enter, which is meant for the sentence.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

const CLICKS = {
  "previous-document": () => stepDocument(-1),
  "next-document": () => stepDocument(1),
  "next-doubtful": KEYS.get("n"),
  "show-keys": KEYS.get("?"),
  "show-all": () => hideRoles([]),
  "take-runner-up": takeRunnerUp,
  "confirm-rest": confirmRest,
  confirm: confirmLabel,
  close: deselect,
  download: downloadCorpus,
  undo,
  strip: (event) => jump(event, () => true),
  text: (event) => {
    const span = event.target.closest(".sentence");
    if (span && getSelection().isCollapsed) select(view.doc, Number(span.dataset.position));
  },
};
for (const [id, action] of Object.entries(CLICKS)) byId(id).onclick = action;

addEventListener("hashchange", () => addressed() !== view.doc && openDocument(addressed()));
addEventListener("scroll", paintViewport, { passive: true });
addEventListener("resize", paintViewport);
addEventListener("storage", () => {
  documents.forEach(loadCorrections);
  paint();
});

documents.forEach((doc, n) => {
  doc.number = n + 1;
  loadCorrections(doc);
});
openDocument(addressed());
