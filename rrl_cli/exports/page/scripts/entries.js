// One document in the list: its title, and its map, its passages of one role or what the search found in it.

const PASSAGES_AT_ONCE = 8;
const SNIPPETS = 3;

function drawEntry({ doc, copies }) {
  const name = paintWords(
    element("a", { className: "title", href: addressOf(doc), source: { text: doc.title, marks: [] } }),
  );
  const outcome = doc.outcome && `Outcome: ${resultOf(doc).toLowerCase()}`;
  const text = joined(" · ", doc.untitled && `No title was found in ${doc.id}`, ...doc.details, outcome);
  const details = paintWords(element("p", { className: "details", source: { text, marks: [] } }));
  const head = element("div", { className: "head" }, element("div", {}, name, details, repeatsLine(doc, copies)));
  if (!contents.role) head.append(overview(doc));
  return element("div", { className: "entry" }, head, contents.role && roleLines(doc), view.query && snippets(doc));
}

function repeatsLine(doc, copies) {
  const link = (other) => element("a", { href: addressOf(other) }, other.id);
  const links = copies.flatMap((copy, n) => [n ? ", " : "", link(copy)]);
  return [
    copies.length > 0 &&
      element("p", { className: "repeats" }, `${counted(copies.length, "duplicate")} folded: `, links),
    doc.mayRepeat &&
      element("p", { className: "repeats" }, "May repeat ", link(doc.mayRepeat.doc), `, but ${doc.mayRepeat.doubt}`),
  ];
}

function overview(doc) {
  const lane = element(
    "div",
    { className: "lane" },
    map(doc, (i) => roleOf(doc, i).colour),
  );
  const counts = `${counted(doc.sentences.length, "sentence")} · ${figure(openCount(doc))} to check`;
  return element("div", { className: "overview" }, lane, aside("where", counts));
}

function listedPassages(doc) {
  const oneVoice = (i, j) => doc.sentences[i].voice === doc.sentences[j].voice;
  const passages = runsOf(withRole(doc), (i, j) => inOnePassage(doc, i, j) && oneVoice(i, j));
  return { passages, listed: contents.expanded.has(doc.number) ? passages : passages.slice(0, PASSAGES_AT_ONCE) };
}

function roleLines(doc) {
  const { passages, listed } = listedPassages(doc);
  if (!passages.length) return [aside("none", "No sentence has this role.", "p"), outcomeLine(doc)];
  const onclick = () => {
    contents.expanded.add(doc.number);
    contents.list.repaint();
  };
  const more =
    listed.length < passages.length &&
    element("button", { className: "more", onclick }, `Show all ${passages.length} passages`);
  return [...listed.map((passage) => roleLine(doc, passage)), more, outcomeLine(doc, listed.flat())];
}

function outcomeLine(doc, listed = []) {
  const saying = withOutcome(doc).filter((i) => !listed.includes(i));
  if (!saying.length) return null;
  const sentences = saying.flatMap((i) => [drawWords({ doc, i }, doc.sentences[i].text), " "]);
  const line = drawLine(doc, saying[0], aside("where", placeOf(doc, saying)), aside("tag", "Outcome"), ...sentences);
  return element(
    "div",
    { className: "skimmed" },
    line,
    copyButton(() => piecesAt(doc, saying), placeOf(doc, saying)),
  );
}

function roleLine(doc, positions) {
  const sentences = positions.flatMap((i) => {
    const { text, lead } = doc.sentences[i];
    const words = drawWords({ doc, i }, text.slice(i === positions[0] ? lead : 0));
    words.classList.toggle("doubted", isOpen(doc, i));
    return [words, isOpen(doc, i) && aside("doubt", "doubtful"), " "];
  });
  const place = placeOf(doc, positions);
  const line = drawLine(
    doc,
    positions[0],
    place && aside("where", place),
    ...speakerTags(doc, doc.sentences[positions[0]]),
    ...sentences,
  );
  return coloured(
    element(
      "div",
      { className: "skimmed" },
      line,
      copyButton(() => piecesAt(doc, positions), place),
    ),
    roleOf(doc, positions[0]),
  );
}

/** Those with the query as it was typed come first. What the role's lines show already is not repeated. */
function snippets(doc) {
  const listed = new Set(listedPassages(doc).listed.flat());
  const hits = hitsIn(view.query, doc).hits.filter(({ i }) => !listed.has(i));
  const exact = hits.filter(({ text }) => occurs(view.query.whole, text));
  const best = [...new Set([...exact, ...hits])].slice(0, SNIPPETS);
  const rest =
    hits.length > best.length && aside("none", `and ${figure(hits.length - best.length)} more in the document`, "p");
  return element("div", { className: "snippets" }, best.map(drawHit), rest);
}
