// The open document, set as a judgment: paragraphs, with a role's name wherever the role changes.

const view = { doc: null, selected: null, spans: [], blocks: [], offsets: [], hidden: new Set() };
const CAPTION_LENGTH = 120;

const isShown = (doc, i) => !view.hidden.has(labelOf(doc, i));

function drawDocument(doc) {
  Object.assign(view, { doc, selected: null, spans: [], blocks: [], offsets: [0] });
  for (const sentence of doc.sentences) view.offsets.push(view.offsets.at(-1) + sentence.text.length);
  document.title = visible(doc.title || doc.id);
  fill(byId("title"), doc.title || doc.id);
  const facts = [doc.title && doc.id, counted(doc.sentences.length, "sentence"), `labelled by ${doc.model || "a model"}`];
  fill(byId("byline"), facts.filter(Boolean).join(" · "));
  fill(byId("text"), doc.paragraphs.map(drawParagraph));
  fill(byId("notes"), doc.notes.map((note) => element("p", {}, note)));
}

function drawParagraph(paragraph) {
  const first = view.spans.length;
  const positions = Array.from({ length: paragraph.size }, (_, i) => first + i);
  for (const i of positions) {
    view.spans.push(element("span"));
    view.spans[i].dataset.position = i;
  }
  const gap = element("p", { className: "gap" });
  const body = element(
    "div",
    { className: isCaption(positions) ? "body caption" : "body" },
    paragraph.heading && element("h2", {}, paragraph.heading),
    paragraph.page && element("span", { className: "page" }, `p. ${paragraph.page}`),
    paragraph.number && element("span", { className: "number" }, paragraph.number),
    element(paragraph.isHeading ? "h2" : "p", {}, positions.flatMap((i) => [view.spans[i], " "])),
  );
  view.blocks.push({ gap, body, positions, skipped: paragraph.skipped ?? 0 });
  const opinion = paragraph.opinion && element("p", { className: "opinion" }, paragraph.opinion);
  return element("div", {}, gap, opinion, body);
}

/** The short lines that name the court, the case and the parties. */
function isCaption(positions) {
  const length = view.offsets[positions.at(-1) + 1] - view.offsets[positions[0]];
  return length < CAPTION_LENGTH && positions.every((i) => view.doc.sentences[i].predicted === "PREAMBLE");
}

/** Brings the text up to date with the corrections and the filter, touching only what has changed. */
function paintText() {
  let unseen = 0;
  let lastLabel = null;
  for (const { gap, body, positions, skipped } of view.blocks) {
    unseen += skipped;
    const shown = positions.some((i) => isShown(view.doc, i));
    const note = shown && unseen ? `${counted(unseen, "sentence")} not shown` : "";
    if (gap.textContent !== note) gap.textContent = note;
    if (body.hidden === shown) body.hidden = !shown;
    if (!shown) {
      unseen += positions.length;
      continue;
    }
    if (unseen || !body.classList.contains("caption")) lastLabel = null;
    unseen = 0;
    for (const i of positions) {
      paintSentence(i, labelOf(view.doc, i) !== lastLabel);
      lastLabel = isShown(view.doc, i) ? labelOf(view.doc, i) : null;
    }
  }
}

function paintSentence(i, opensRun) {
  const { doc } = view;
  const [span, sentence, role] = [view.spans[i], doc.sentences[i], roleOf(doc, i)];
  const flags = {
    sentence: true,
    elided: !isShown(doc, i),
    opens: opensRun,
    doubtful: isOpen(doc, i),
    checked: doc.checked.has(i),
    selected: i === view.selected,
  };
  const className = Object.keys(flags).filter((name) => flags[name]).join(" ");
  if (span.className === className && span.dataset.label === role.code) return;
  const second = rolesOf(doc).get(sentence.runnerUp);
  span.className = className;
  span.dataset.label = role.code;
  span.dataset.name = visible(role.title);
  span.dataset.doubt = second ? `or ${visible(second.title)}?` : "doubtful";
  coloured(span, role);
  if (!span.firstChild) span.append(element("span", { className: "words" }, sentence.text));
}

function paintStrip() {
  const { doc } = view;
  const roles = map(doc, (i) => (isShown(doc, i) ? roleOf(doc, i).colour : null));
  fill(byId("strip-map"), roles, map(doc, (i) => (isOpen(doc, i) ? "currentColor" : null)));
}

/** The first whole number below `count` for which `test` holds, given that it holds for all later ones. */
function firstWhere(count, test) {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The first and the last sentence on the screen. */
function onScreen() {
  const shown = view.spans.map((_, i) => i).filter((i) => isShown(view.doc, i));
  const below = (y) => shown[firstWhere(shown.length, (n) => view.spans[shown[n]].getBoundingClientRect().bottom > y)];
  return shown.length ? [below(byId("bar").offsetHeight), below(innerHeight)] : [0, 0];
}

function paintViewport() {
  if (!view.doc) return;
  const [first, last] = onScreen();
  const percent = (i) => (100 * view.offsets[i]) / view.offsets.at(-1);
  Object.assign(byId("strip-view").style, { left: `${percent(first)}%`, right: `${100 - percent(last + 1)}%` });
}

/** Scrolls to the sentence that `wanted` accepts nearest to where a map was clicked. */
function jump(event, wanted) {
  const box = event.currentTarget.getBoundingClientRect();
  const offset = ((event.clientX - box.left) / box.width) * view.offsets.at(-1);
  const clicked = firstWhere(view.spans.length, (i) => view.offsets[i + 1] > offset);
  const candidates = view.spans.map((_, i) => i).filter((i) => isShown(view.doc, i) && wanted(i));
  candidates.sort((a, b) => Math.abs(a - clicked) - Math.abs(b - clicked));
  view.spans[candidates[0]]?.scrollIntoView({ block: "center" });
}
