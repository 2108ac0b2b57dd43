// Which screen is open. Each step of the history keeps a snapshot, so that Back and a reload return to the same place.

const SCREENS = {
  contents: { draw: drawContents, hint: "Search all documents" },
  corrections: { draw: drawChecks, hint: "Search the corrections" },
  reader: { draw: drawDocument, hint: "Search this document" },
};
const SNAPSHOT_KEY = `rrl:view:${location.pathname}`;
const REST = 400; // milliseconds. Browsers limit how often the history may be written.

// The latest snapshot of each list, and of whatever was open before the corrections.
let returns = {};
let restTimer;

function drawDocument() {
  drawHeading(view.doc);
  drawText();
}

function routeOf(hash) {
  const [name, spot = ""] = hash.slice(1).split(".");
  const doc = documents[documents.length === 1 ? 0 : name - 1];
  if (name === "corrections") return { screen: name, doc: null };
  return doc ? { screen: "reader", doc, spot } : { screen: "contents", doc: null };
}

function snapshot() {
  return {
    hash: view.hash,
    key: view.doc?.key,
    typed: finding.typed,
    selected: view.selected,
    kept: [...view.kept],
    role: contents.role,
    expanded: [...contents.expanded],
    kind: checks.kind,
    place: view.doc ? readingPlace() : currentList().place(),
  };
}

/** The history may be written too late for a reload, and session storage may be refused, so both get a copy. */
function remember() {
  restTimer = clearTimeout(restTimer);
  const own = snapshot();
  returns[view.screen] = own;
  if (view.screen !== "corrections") returns.reading = own;
  const state = { ...own, hidden: [...view.hidden], returns, time: Date.now() };
  attempt(() => history.replaceState(state, ""));
  attempt(() => sessionStorage.setItem(SNAPSHOT_KEY, JSON.stringify(state)));
}

function rememberSoon() {
  clearTimeout(restTimer);
  restTimer = setTimeout(remember, REST);
}

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** `saved` is a snapshot to return to. */
function go(hash, { replace = false, saved = null } = {}) {
  remember();
  attempt(() => history[replace ? "replaceState" : "pushState"](null, "", hash || "#"));
  arrive(hash, saved);
  remember();
}

function arrive(hash, saved) {
  const { screen, doc, spot } = routeOf(hash);
  if (saved?.key !== doc?.key) saved = null; // the file has been exported again, with other documents
  const stays = doc && doc === view.doc && !saved;
  if (saved) Object.assign(contents, { role: saved.role, expanded: new Set(saved.expanded) });
  if (saved) checks.kind = saved.kind;
  if (!stays) {
    const crosses = screen === "corrections" || view.screen === "corrections";
    setQuery(saved?.typed ?? (crosses ? "" : finding.typed));
    finding.origin = null;
    Object.assign(view, { screen, doc, kept: new Set(saved?.kept) });
    for (const name of Object.keys(SCREENS)) byId(name).hidden = name !== screen;
    SCREENS[screen].draw();
    findHits();
  }
  Object.assign(view, { hash, selected: doc && sheet.spans.has(saved?.selected) ? saved.selected : null });
  finding.at = finding.hits.findIndex((hit) => String(hit.spot) === spot);
  hiddenPlace = null;
  listHits(0);
  showLegend(false);
  paint();
  if (!doc) currentList().goTo(saved?.place);
  else if (saved) returnTo(saved.place);
  else showSpot(spot);
}

/** What the page looked like before it was reloaded, if it was. */
function lastVisit() {
  const stored = attempt(() => JSON.parse(sessionStorage.getItem(SNAPSHOT_KEY)));
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const states = [history.state, (reloaded || history.state) && stored];
  return states
    .filter((state) => state && state.hash.slice(1) === location.hash.slice(1))
    .sort((a, b) => b.time - a.time)[0];
}

function followLink(link) {
  const hash = link.getAttribute("href");
  const back = {
    "to-contents": returns.contents,
    "to-corrections": returns.corrections,
    "to-reading": returns.reading,
  }[link.id];
  if (link.closest("#hit-list")) return followHit([...link.parentElement.children].indexOf(link));
  if (link.id === "to-corrections" && view.screen === "corrections") return followLink(byId("to-reading"));
  if (link.id === "to-contents" && !back) setQuery("");
  go(back?.hash ?? hash, { saved: back });
  if (link.selects !== undefined) select(view.doc, link.selects);
}

const stepDocument = (direction) => go(addressOf(documents.at((view.doc.number - 1 + direction) % documents.length)));
