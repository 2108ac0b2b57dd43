// Ties the page's controls to what they do, and opens it.

function paint() {
  const { doc } = view;
  const left = documents.reduce((sum, each) => sum + dueCount(each), 0);
  fill(byId("doubtful-count"), figure(left));
  fill(byId("checked-count"), figure(checkedCount()));
  byId("next-doubtful").disabled = left === 0;
  byId("undo").disabled = undoStack.length === 0;
  byId("strip").hidden = byId("show-roles").hidden = !doc;
  byId("documents").hidden = !doc || documents.length < 2;
  byId("search").placeholder = doc && innerWidth < 600 ? "Search" : SCREENS[view.screen].hint;
  byId("search").setAttribute("aria-label", SCREENS[view.screen].hint);
  paintInspector();
  paintHits();
  if (view.screen === "corrections") paintChecks();
  if (doc) {
    fill(byId("position"), `${figure(doc.number)} of ${figure(documents.length)}`);
    for (const part of [paintText, paintStrip, paintLegend, paintFinish, paintViewport]) part();
  }
  rememberSoon();
}

const CLICKS = {
  "previous-document": () => stepDocument(-1),
  "next-document": () => stepDocument(1),
  "show-roles": () => showLegend(!byId("legend").classList.contains("open")),
  "next-doubtful": KEYS.get("n"),
  undo,
  download: downloadCorpus,
  "download-anyway": saveCorpus,
  "show-keys": KEYS.get("?"),
  "previous-hit": () => stepHit(-1),
  "next-hit": () => stepHit(1),
  "list-hits": () => listHits(byId("hit-list").hidden ? HITS_AT_ONCE : 0),
  "leave-hits": leaveHits,
  "copy-list": copyList,
  "show-all": () => hideRoles([]),
  "confirm-rest": confirmRest,
  "unconfirm-rest": unconfirmRest,
  confirm: confirmLabel,
  "take-runner-up": takeRunnerUp,
  uncheck: KEYS.get("x"),
  "copy-sentence": () => copyWithSource(outlinedPieces()),
  "copy-selection": copyChosen,
  close: deselect,
  strip: (event) => jump(event, () => true),
  text: (event) => {
    const span = !event.target.closest("a") && event.target.closest(".sentence");
    if (span && getSelection().isCollapsed) select(view.doc, span.spot);
  },
};
for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);

function clickAnywhere(event) {
  const control = event.target.closest("a, button");
  const within = (...ids) => ids.some((id) => event.composedPath().includes(byId(id)));
  if (!within("legend", "show-roles")) showLegend(false);
  if (!within("hits", "search")) listHits(0);
  // A control that kept the focus after a click would take the next Enter, which is meant for the sentence.
  if (event.detail) control?.blur();
  if (!control?.hash && control?.getAttribute("href") !== "#") return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const selecting =
    control.matches(".line") && !getSelection().isCollapsed && control.contains(getSelection().focusNode);
  if (!selecting) followLink(control);
}

function moved() {
  if (view.doc) paintViewport();
  else currentList().update();
  rememberSoon();
}

/** Another tab of the same page has changed the corrections. */
function storageChanged(event) {
  if (event.key !== null && (!event.key.startsWith("rrl:") || event.key === PROBE || event.key === SNAPSHOT_KEY))
    return;
  loadCorrections();
  if (!view.doc) arrive(view.hash, snapshot());
  paint();
}

addEventListener("click", guardClick, true);
addEventListener("keydown", guardEnter, true);
addEventListener("click", clickAnywhere);
addEventListener("keydown", press);
addEventListener("copy", copySelection);
addEventListener("scroll", moved, { passive: true });
addEventListener("resize", moved);
addEventListener("popstate", (event) => arrive(location.hash, event.state));
addEventListener("storage", storageChanged);
addEventListener("beforeprint", () => currentList()?.fillWithin(null));
addEventListener("beforeunload", warnBeforeLeaving);
addEventListener("beforeunload", remember);
addEventListener("pagehide", () => restTimer && remember()); // on an iPhone, which has no such event as the one above
document.addEventListener("selectionchange", offerToCopy);
byId("search").addEventListener("input", typed);
byId("copy-selection").addEventListener("mousedown", (event) => event.preventDefault()); // or the selection would go
new ResizeObserver(() => document.body.style.setProperty("--bar", `${byId("bar").offsetHeight}px`)).observe(
  byId("bar"),
);

history.scrollRestoration = "manual";
const visit = lastVisit();
probeStorage(Boolean(visit));
loadCorrections();
view.hidden = new Set(visit?.hidden);
returns = visit?.returns ?? {};
arrive(location.hash, visit);
