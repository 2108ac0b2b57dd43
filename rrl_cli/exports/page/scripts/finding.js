// The search box. It searches the list that is on the screen, or else the open document, which it never moves unasked.

const HITS_AT_ONCE = 50;
const TYPING_PAUSE = 120; // milliseconds

// `origin` is where the reader was before following the first hit.
const finding = { typed: "", hits: [], partly: false, at: -1, origin: null, timer: null };

function setQuery(typed) {
  clearTimeout(finding.timer);
  byId("search").value = finding.typed = typed;
  view.query = queryOf(typed);
}

function searchSoon() {
  clearTimeout(finding.timer);
  finding.timer = setTimeout(search, TYPING_PAUSE);
}

function search() {
  if (byId("search").value === finding.typed) return;
  setQuery(byId("search").value);
  if (view.doc) {
    byId("text")
      .querySelectorAll(".words")
      .forEach((node) => paintWords(node));
    findHits();
    listHits(HITS_AT_ONCE);
  } else {
    SCREENS[view.screen].draw();
    currentList().goTo(view.query ? null : finding.origin);
  }
  if (!view.query) finding.origin = null;
  paint();
}

/** A list is drawn anew for each search, so its place is noted before the first letter takes effect. */
function typed() {
  if (!view.doc && !view.query) finding.origin = currentList().place();
  searchSoon();
}

function clearSearch() {
  byId("search").value = "";
  search();
}

/** In the order of the page, where a note follows its own opinion. */
function findHits() {
  const { hits, partly } = view.doc && view.query ? hitsIn(view.query, view.doc) : { hits: [] };
  const order = ({ i, note }) => i ?? endOfOpinion(view.doc, note.opinion) + 0.5;
  Object.assign(finding, { hits: hits.sort((a, b) => order(a) - order(b)), partly, at: -1 });
  listHits(0);
}

function listHits(count) {
  const { hits } = finding;
  const more = hits.length > count && element("button", { onclick: () => listHits(count + HITS_AT_ONCE) }, "Show more");
  const scrollTop = count > HITS_AT_ONCE && byId("hit-list").scrollTop;
  fill(byId("hit-list"), hits.slice(0, count).map(drawHit), more).hidden = !(count && hits.length);
  if (count) byId("hit-list").scrollTop = scrollTop || 0;
}

function paintHits() {
  const { hits, at, partly, origin } = finding;
  byId("hits").hidden = !(view.doc && view.query);
  const count = joined(" of ", at >= 0 && String(at + 1), counted(hits.length, "result"));
  fill(
    byId("hit-count"),
    hits.length ? `${count}${partly ? ", with only some of the words" : ""}` : "Not in this text",
  );
  for (const id of ["previous-hit", "next-hit", "list-hits"]) byId(id).hidden = !hits.length;
  byId("leave-hits").hidden = !origin;
}

/** All the hits that are followed share one step of the history, so that Back leaves them. */
function followHit(n) {
  const again = Boolean(finding.origin);
  finding.origin ??= readingPlace();
  go(addressOf(view.doc, finding.hits[n].spot), { replace: again });
}

function stepHit(direction) {
  search();
  const { hits, at } = finding;
  if (!view.doc || !hits.length) return;
  const ahead = Math.max(
    0,
    hits.findIndex((hit) => hit.i >= onScreen()[0]),
  );
  followHit(((at < 0 ? ahead - (direction < 0) : at + direction) + hits.length) % hits.length);
}

function leaveHits() {
  const { origin } = finding;
  clearSearch();
  returnTo(origin);
}
