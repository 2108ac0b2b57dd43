// A document's own words on the screen. Each such element has a `piece`, which says where its words are from.

const SNIPPET_BEFORE = 70;
const SNIPPET_LENGTH = 230;

/** `marks` are elements to put into the text, each at its `cut`. */
function drawWords(piece, text, marks = []) {
  return paintWords(element("span", { className: "words", piece, source: { text, marks } }));
}

/** Brings the highlights up to date with the search. */
function paintWords(node, spans = view.query ? matchesIn(view.query, node.source.text) : []) {
  const { text, marks } = node.source;
  if (node.painted === String(spans)) return node;
  node.painted = String(spans);
  const cuts = [...new Set([0, ...spans.flat(), ...marks.map((mark) => mark.cut), text.length])].sort((a, b) => a - b);
  const parts = cuts.map((cut, n) => {
    const part = text.slice(cut, cuts[n + 1]);
    const lit = spans.some(([start, end]) => start <= cut && cut < end);
    return [...marks.filter((mark) => mark.cut === cut), lit ? element("mark", {}, part) : part];
  });
  return fill(node, parts);
}

/** The words around the first match, from space to space. */
function drawSnippet(piece, text) {
  const spansIn = (words) => {
    const spans = view.query ? matchesIn(view.query, words) : [];
    return spans.length || !view.query ? spans : matchesIn(view.query, words, view.query.words);
  };
  const [first, last] = spansIn(text)[0] ?? [0, 0];
  const start = first > SNIPPET_BEFORE ? text.lastIndexOf(" ", first - SNIPPET_BEFORE) + 1 : 0;
  const end = text.indexOf(" ", Math.max(last, start + SNIPPET_LENGTH));
  const snippet = `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  return paintWords(drawWords(piece, snippet), spansIn(snippet));
}

/** A link to a place, with what stands there. */
function drawLine(doc, spot, ...children) {
  return element("a", { className: "line", href: addressOf(doc, spot), draggable: false }, children);
}

function drawHit({ doc, i, note, text, spot }) {
  const role = !note && roleOf(doc, i);
  const where = note ? placeOfNote(doc, note) : placeOf(doc, [i]);
  const tags = [role && coloured(aside("tag role", role.title), role), ...speakerTags(doc, note ?? doc.sentences[i])];
  return drawLine(doc, spot, where && aside("where", where), tags, drawSnippet({ doc, i, note }, text));
}
