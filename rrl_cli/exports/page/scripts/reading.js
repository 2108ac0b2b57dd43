// The open document, set as a judgment: opinions, paragraphs, and a role's name wherever the role changes.

const CAPTION_LENGTH = 120;

// `spans` has the element of each shown sentence, by position. `stops` has those and the notes, in reading order.
const sheet = { spans: new Map(), stops: [], filtered: false };

const passes = (doc, i) => !view.hidden.has(labelOf(doc, i));

/** A correction never calls this, so that the sentence stays where it is, whatever its new role. */
function drawText() {
  const { doc } = view;
  const shown = new Set(positionsOf(doc).filter((i) => passes(doc, i) || view.kept.has(i)));
  Object.assign(sheet, { spans: new Map(), filtered: shown.size < doc.total, marks: footnoteMarks(doc) });
  const parts = runsOf(positionsOf(doc), (i, j) => doc.sentences[i].opinion === doc.sentences[j].opinion);
  const drawn = parts.map((part, n) => {
    const { opinion } = doc.sentences[part[0]];
    const after = n ? doc.sentences[part[0] - 1].index : -1;
    const last = n + 1 < parts.length ? doc.sentences[part.at(-1)].index : doc.total - 1;
    const passages = drawPassages(
      doc,
      part.filter((i) => shown.has(i)),
      after,
      last,
    );
    const closes = opinion !== undefined && parts.findLast(([i]) => doc.sentences[i].opinion === opinion) === part;
    return drawPart(doc, part[0], passages, closes && drawFootnotes(doc, opinion, shown));
  });
  fill(byId("text"), drawn, drawFootnotes(doc, null, shown));
  sheet.stops = [...byId("text").querySelectorAll(".sentence, .note")];
  paintText();
}

/** An opinion, or what an editor put around it. Its banner stays on the screen for as long as any of it does. */
function drawPart(doc, first, ...children) {
  const { opinion: number, voice } = doc.sentences[first];
  const opinion = doc.opinions[number];
  const name = opinion ? nameOf(opinion) : VOICES[voice];
  const up = aside("up", "Top", "a", { href: addressOf(doc) });
  const banner = name && element("div", { className: "banner" }, aside("name", name), aside("here", ""), up);
  const className = `part ${opinion ? kindOf(opinion) : (voice ?? "")}`;
  return element("section", { className, opinion: number, first }, banner, children);
}

/** `after` and `last` are the index of the sentence before the part, and of its own last. */
function drawPassages(doc, positions, after, last) {
  const gap = (count) => count > 0 && aside("gap", `[…] ${counted(count, "sentence")} not shown`, "p");
  const drawn = runsOf(positions, (i, j) => inOnePassage(doc, i, j)).map((passage) => {
    const skipped = doc.sentences[passage[0]].index - after - 1;
    after = doc.sentences[passage.at(-1)].index;
    return [gap(skipped), drawPassage(doc, passage, skipped > 0)];
  });
  return [...drawn.flat(), gap(last - after)];
}

/** Once anything is left out, a mark further up may be too, so each passage then says where it stands. */
function drawPassage(doc, positions, afterGap) {
  const [first] = positions;
  const { within, voice } = doc.sentences[first];
  const [opens, place] = [within.first === first, placeOf(doc, positions)];
  const ownVoice =
    voice !== "editorial" && positions.every((i) => doc.sentences[i].voice === voice) ? voice : undefined;
  const caption = isCaption(doc, within);
  const sentences = positions.map((i) => {
    const [sentence, before] = [doc.sentences[i], doc.sentences[i - 1]];
    const turns = sentence.page && sentence.page !== before?.page && !(sheet.filtered && i === first);
    const speaks = sentence.voice && sentence.voice !== "editorial" && (i === first || sentence.voice !== before.voice);
    return [
      turns && aside("page", `p. ${sentence.page}`),
      speaks && aside(`tag ${sentence.voice}`, VOICES[sentence.voice]),
      drawSentence(doc, i, i === first && (afterGap || !caption)),
      " ",
    ];
  });
  return element(
    "div",
    { className: joined(" ", "passage", ownVoice, caption && "caption") },
    opens && within.heading && element("h2", {}, drawWords({ doc }, within.heading)),
    sheet.filtered && place && aside("place", place, "p"),
    !sheet.filtered && within.number && aside("number", within.number),
    Object.assign(
      copyButton(() => piecesAt(doc, positions), place),
      { tabIndex: -1 },
    ),
    element(within.isHeading ? "h2" : "p", {}, sentences),
  );
}

/** The short lines that name the court, the case and the parties. */
function isCaption(doc, { first, size }) {
  const sentences = doc.sentences.slice(first, first + size);
  const length = sentences.reduce((sum, sentence) => sum + sentence.text.length, 0);
  return length < CAPTION_LENGTH && sentences.every((sentence) => sentence.predicted === "PREAMBLE");
}

function drawSentence(doc, i, alwaysNamed) {
  const words = drawWords({ doc, i }, doc.sentences[i].text, sheet.marks.get(i));
  const span = element("span", { className: "sentence", spot: i, alwaysNamed }, words);
  span.dataset.position = i;
  sheet.spans.set(i, span);
  return span;
}

/** Brings the sentences up to date with the corrections, touching only what has changed. */
function paintText() {
  const { doc } = view;
  for (const [i, span] of sheet.spans) {
    const role = roleOf(doc, i);
    const className = joined(
      " ",
      "sentence",
      (span.alwaysNamed || !sheet.spans.has(i - 1) || labelOf(doc, i - 1) !== role.code) && "opens",
      doc.sentences[i].voice === "quotation" && "quoted",
      isOpen(doc, i) && "doubtful",
      doc.checked.has(i) && "checked",
      !passes(doc, i) && "spared",
      i === view.selected && "selected",
    );
    if (span.className === className && span.dataset.label === role.code) continue;
    const second = rolesOf(doc).get(doc.sentences[i].runnerUp);
    coloured(span, role).className = className;
    span.dataset.label = role.code;
    span.dataset.name = visible(role.title);
    span.dataset.doubt = second ? `or ${visible(second.title)}?` : "doubtful";
  }
}

/** Shows a sentence that the filter hides, and leaves the filter as it is. */
function reveal(i) {
  if (sheet.spans.has(i)) return;
  view.kept.add(i);
  drawText();
}
