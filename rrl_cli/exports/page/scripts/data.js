// The documents, and what is on the screen. A sentence is named by its document and its position there, `i`.

const dataOf = (kind) =>
  [...document.querySelectorAll(`script[data-kind="${kind}"]`)].map((node) => JSON.parse(node.textContent));

const documents = dataOf("document");
const schemes = new Map(dataOf("schemes")[0].map(([model, roles]) => [model, new Map(roles.map((r) => [r.code, r]))]));

documents.forEach((doc, n) => {
  Object.assign(doc, { number: n + 1, copies: [], details: doc.details ?? [], title: doc.title ?? doc.id });
  let i = 0;
  for (const paragraph of doc.paragraphs) {
    paragraph.first = i;
    while (i < paragraph.first + paragraph.size) doc.sentences[i++].within = paragraph;
  }
});

for (const [position, first, doubt] of dataOf("repeats")[0]) {
  if (doubt) documents[position].mayRepeat = { doc: documents[first], doubt };
  else documents[first].copies.push(Object.assign(documents[position], { folded: true }));
}

const view = {
  screen: null, // "contents", "reader" or "corrections"
  doc: null,
  selected: null, // the position of the sentence that is being corrected
  hidden: new Set(), // the roles that the filter hides
  kept: new Set(), // positions that are shown in spite of it, because they were corrected or led to
  query: null,
};

const positionsOf = (doc) => doc.sentences.map((_, i) => i);
const follows = (doc, i, j) => doc.sentences[j].index === doc.sentences[i].index + 1;
const inOnePassage = (doc, i, j) => follows(doc, i, j) && doc.sentences[i].within === doc.sentences[j].within;

/** `spot` is a position, or `n` and the number of a note, or `o` and that of an opinion. */
const addressOf = (doc, spot = "") => joined(".", `#${doc.number}`, String(spot));
