// Copying: only the document's words, with […] wherever some are left out, and on request with their source.
// A piece is the `text` of the sentence at `i`, of a `note`, or of a heading, in its `doc`.

const isSentence = (piece) => piece.i !== undefined;
const piecesAt = (doc, positions) => positions.map((i) => ({ doc, i, text: visible(doc.sentences[i].text) }));

function selectedPieces() {
  const selection = getSelection();
  const ranges = Array.from({ length: selection.isCollapsed ? 0 : selection.rangeCount }, (_, n) =>
    selection.getRangeAt(n),
  );
  return ranges.flatMap((range) => {
    currentList()?.fillWithin(range);
    const nodes = [...byId(view.screen).querySelectorAll(".words")].filter((node) => range.intersectsNode(node));
    return nodes.map((node) => ({ ...node.piece, text: textWithin(range, node) })).filter((piece) => piece.text);
  });
}

/** The sentence that is being corrected, or else the sentence or note that a link led to, while it is in sight. */
function outlinedPieces() {
  if (view.selected !== null) return piecesAt(view.doc, [view.selected]);
  const words = view.doc && byId("text").querySelector("[data-target] .words");
  return words && isPartlyInSight(words) ? [{ ...words.piece, text: visible(words.source.text) }] : [];
}

const chosenPieces = () => (getSelection().isCollapsed ? outlinedPieces() : selectedPieces());

function textWithin(range, node) {
  const part = document.createRange();
  part.selectNodeContents(node);
  if (node.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
  if (node.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
  return part.toString().trim();
}

/** Of pieces from one document. */
function plainText(pieces) {
  let last = null; // the position of the latest sentence
  const parts = pieces.map((piece, n) => {
    const { doc, i } = piece;
    const gap = isSentence(piece) && last !== null && !follows(doc, last, i);
    const runsOn = n > 0 && isSentence(pieces[n - 1]) && doc.sentences[last].within === doc.sentences[i]?.within;
    last = i ?? last;
    if (n === 0) return piece.text;
    return (runsOn ? (gap ? " […] " : " ") : gap ? "\n\n[…]\n\n" : "\n\n") + piece.text;
  });
  return parts.join("");
}

/** Words of two documents or two opinions never share a source, and nor does a footnote. */
function citedText(pieces) {
  const opinionOf = ({ doc, i }) => doc.sentences[i].opinion;
  const together = (a, b) => a.doc === b.doc && !a.note && !b.note && opinionOf(a) === opinionOf(b);
  const groups = runsOf(
    pieces.filter((piece) => piece.note || isSentence(piece)),
    together,
  );
  return groups.map((group) => `${plainText(unnumbered(group))}\n— ${visible(sourceOf(group))}`).join("\n\n");
}

/** The source gives the first paragraph's number. */
function unnumbered([first, ...rest]) {
  const sentence = first.doc.sentences[first.i];
  const opens =
    sentence?.lead && first.text.length > sentence.lead && sentence.text.startsWith(first.text.slice(0, 40));
  return [opens ? { ...first, text: first.text.slice(sentence.lead) } : first, ...rest];
}

function sourceOf(pieces) {
  const [{ doc, note }] = pieces;
  if (note) {
    const whose = note.opinion === null && doc.opinions.length > 1 ? "opinion unknown" : apartName(doc, note.opinion);
    return joined(" ", `${doc.source}, ${placeOfNote(doc, note)}`, whose && `(${whose})`);
  }
  const positions = pieces.map((piece) => piece.i);
  const places = new Set(runsOf(positions, (i, j) => follows(doc, i, j)).map((run) => placeOf(doc, run)));
  // A file's pages are counted from its first, and need not be those that are printed on them.
  const where = joined("; ", ...places).replace(/\bpp?\. /g, `${doc.pdf ? "PDF" : "file"} $&`);
  const whose = joined("; ", apartName(doc, doc.sentences[positions[0]].opinion), ...voicesIn(doc, positions));
  return joined(" ", joined(", ", doc.source, where), whose && `(${whose})`);
}

const CITED_VOICES = {
  quotation: "quoted there",
  editorial: "cover or editor's note, not the court's words",
  unsure: "possibly from a dissent",
};

function voicesIn(doc, positions) {
  const voices = new Set(positions.map((i) => doc.sentences[i].voice));
  return [...voices].filter(Boolean).map((voice) => `${voices.size > 1 ? "in part " : ""}${CITED_VOICES[voice]}`);
}

/** The browser's own copy. In a list, each document's lines stand under its title. */
function copySelection(event) {
  const pieces = document.activeElement.closest("input, textarea") ? [] : chosenPieces();
  if (!pieces.length) return;
  const groups = runsOf(pieces, (a, b) => a.doc === b.doc);
  const titled = groups.length > 1 || (view.doc && getSelection().containsNode(byId("title"), true));
  const texts = groups.map((group) => joined("\n\n", titled && visible(group[0].doc.title), plainText(group)));
  event.clipboardData.setData("text/plain", texts.join("\n\n"));
  event.preventDefault();
  if (getSelection().isCollapsed) say("Copied the outlined words. Press q to copy them with their source.");
}

async function copyWithSource(pieces) {
  const text = citedText(pieces);
  if (!text) return say("Select some words of a document, or click a sentence, to copy it with its source.");
  try {
    await navigator.clipboard.writeText(text);
    const sources = text.match(/^— .*/gm);
    say(sources.length > 1 ? `Copied with ${sources.length} sources.` : `Copied ${sources[0]}`);
  } catch {
    byId("copy-by-hand").showModal();
    Object.assign(byId("copy-by-hand").querySelector("textarea"), { value: text }).select();
  }
}

function copyChosen() {
  const pieces = selectedPieces();
  copyWithSource(pieces.length ? pieces : outlinedPieces());
}

function copyButton(pieces, where) {
  const title = visible(joined(": ", "Copy with source", where));
  return element("button", { className: "copy", title, onclick: () => copyWithSource(pieces()) });
}

function offerToCopy() {
  const selection = getSelection();
  const inText = selection.anchorNode?.parentElement?.closest("#text, #entries");
  byId("copy-selection").hidden = selection.isCollapsed || !inText;
}
