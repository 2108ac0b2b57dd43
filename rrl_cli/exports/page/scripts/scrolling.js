// The reader's place in the open document: a sentence or a note, and how far below the bar it starts.

const BANNER = 30; // pixels
const MESSAGE = 70; // a message may cover this much above the panel
const SLIVER = 10; // less of a line than this cannot be read

// A place whose sentence the filter hid is kept until the reader scrolls, so that showing it again returns there.
let hiddenPlace = null;

const barBottom = () => byId("bar").getBoundingClientRect().bottom;
const topEdge = () => barBottom() + (byId("text").querySelector(".banner") ? BANNER : 0);
const bottomEdge = () => innerHeight - byId("inspector").offsetHeight;
const endOfOpinion = (doc, n) =>
  n === null ? doc.sentences.length : doc.sentences.findLastIndex((s) => s.opinion === n);

function isInSight(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return top >= topEdge() && bottom <= bottomEdge() - MESSAGE;
}

function isPartlyInSight(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > topEdge() + SLIVER && top < bottomEdge() - SLIVER;
}

/** A little above the middle, or from its start if it is longer than the screen. */
function bringIntoSight(node) {
  const { top, height } = node.getBoundingClientRect();
  scrollBy(0, top - topEdge() - Math.max(8, (bottomEdge() - topEdge() - height) / 3));
}

function firstBelow(nodes, y) {
  return nodes[firstWhere(nodes.length, (n) => nodes[n].getBoundingClientRect().bottom > y)];
}

/** The first and the last sentence on the screen. */
function onScreen() {
  const spans = [...sheet.spans.values()];
  return spans.length ? [topEdge() + SLIVER, innerHeight].map((y) => firstBelow(spans, y).spot) : [0, 0];
}

/** Where stepping begins: at the sentence that a link led to, or else at the top of the screen. */
function startingPoint() {
  const target = byId("text").querySelector(".sentence[data-target]");
  return target && isPartlyInSight(target) ? target.spot : onScreen()[0];
}

function readingPlace() {
  if (hiddenPlace?.doc === view.doc && Math.abs(hiddenPlace.scrollY - scrollY) < 2) return hiddenPlace.place;
  const selected = sheet.spans.get(view.selected);
  const stops = sheet.stops.filter((stop) => !stop.closest("details:not([open])"));
  if (!stops.length || byId("heading").getBoundingClientRect().bottom > barBottom()) return { scrollY };
  const stop = selected && isPartlyInSight(selected) ? selected : firstBelow(stops, topEdge());
  return { spot: stop.spot, y: stop.getBoundingClientRect().top - barBottom() };
}

function returnTo(place) {
  const stop = sheet.stops.find(({ spot }) => spot === place.spot);
  if (place.spot === undefined) scrollTo(0, place.scrollY);
  else if (stop && !stop.closest("details:not([open])"))
    scrollBy(0, stop.getBoundingClientRect().top - barBottom() - place.y);
  else scrollNear(place.spot);
  hiddenPlace = { doc: view.doc, place, scrollY };
  paintViewport();
}

/** To the next passage that is shown, or the last. */
function scrollNear(spot) {
  const note = typeof spot === "string" && view.doc.notes[spot.slice(1)];
  const from = note ? endOfOpinion(view.doc, note.opinion) : spot;
  const shown = [...sheet.spans.keys()];
  const passage = sheet.spans.get(shown.find((i) => i >= from) ?? shown.at(-1))?.closest(".passage");
  if (passage) scrollBy(0, passage.getBoundingClientRect().top - topEdge() - 8);
}

/** Scrolls to what a link names, and marks it. */
function showSpot(spot) {
  const { doc } = view;
  const n = Number(spot.replace(/^[no]/, ""));
  byId("text").querySelector("[data-target]")?.removeAttribute("data-target");
  const part = spot[0] === "o" && [...byId("text").children].find((node) => node.opinion === n);
  if (part) return scrollBy(0, part.getBoundingClientRect().top - barBottom());
  if (/^\d/.test(spot) && n in doc.sentences) reveal(n);
  const node = /^\d/.test(spot) ? sheet.spans.get(n) : spot[0] === "n" && n in doc.notes && revealNote(n);
  if (!node) return scrollTo(0, 0);
  node.dataset.target = "";
  bringIntoSight(node);
}

/** The frame on the strip, and the place in the banner. */
function paintViewport() {
  const [first, last] = onScreen();
  paintStripView(first, last);
  const span = sheet.spans.get(first);
  const here =
    span && isPartlyInSight(span) && span.getBoundingClientRect().top < topEdge() + 60 && span.closest(".part");
  for (const node of byId("text").querySelectorAll(".here")) {
    const quoted = view.doc.sentences[first].voice === "quotation" && VOICES.quotation;
    const text = here && here.contains(node) ? visible(joined(" · ", quoted, placeOf(view.doc, [first], true))) : "";
    if (node.dataset.text !== text) node.dataset.text = text;
  }
}
