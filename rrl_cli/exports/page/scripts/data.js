// The documents, and what is on the screen. A sentence is named by its document and its position there, `i`.

const dataOf = (kind) =>
  [...document.querySelectorAll(`script[data-kind="${kind}"]`)].map((node) => JSON.parse(node.textContent));

/** A page can hold thousands of documents, so the sentences of each are put together only when they are wanted. */
class Doc {
  opinions = [];
  notes = [];
  details = [];
  copies = [];
  #sentences;

  constructor(data, number) {
    Object.assign(this, { title: data.id, number }, data);
  }

  get sentences() {
    return (this.#sentences ??= sentencesOf(this));
  }
}

function sentencesOf({ texts, labels, doubts, columns, paragraphs }) {
  const sentences = texts.map((text, i) => ({ text, predicted: labels[i], index: i, percent: 0 }));
  for (const [name, column] of Object.entries(columns)) {
    column.forEach((value, i) => (sentences[i][name] = value === "" || value === null ? undefined : value));
  }
  for (const i of doubts) sentences[i].doubtful = true;
  let i = 0;
  for (const paragraph of paragraphs) {
    paragraph.first = i;
    while (i < paragraph.first + paragraph.size) sentences[i++].within = paragraph;
  }
  return sentences;
}

const documents = dataOf("documents")
  .flat()
  .map((data, n) => new Doc(data, n + 1));
const schemes = new Map(dataOf("schemes")[0].map(([model, roles]) => [model, new Map(roles.map((r) => [r.code, r]))]));

for (const [position, first, doubt] of dataOf("repeats")[0]) {
  if (doubt) documents[position].mayRepeat = { doc: documents[first], doubt };
  else documents[first].copies.push(Object.assign(documents[position], { copyOf: documents[first] }));
}

const view = {
  screen: null, // "contents", "reader" or "corrections"
  doc: null,
  selected: null, // the position of the sentence that is being corrected
  hidden: new Set(), // the roles that the filter hides
  kept: new Set(), // positions that are shown in spite of it, because they were corrected or led to
  query: null,
};

const positionsOf = (doc) => [...doc.texts.keys()];
const follows = (doc, i, j) => doc.sentences[j].index === doc.sentences[i].index + 1;
const inOnePassage = (doc, i, j) => follows(doc, i, j) && doc.sentences[i].within === doc.sentences[j].within;

/** `spot` is a position, or `n` and the number of a note, or `o` and that of an opinion. */
const addressOf = (doc, spot = "") => joined(".", `#${doc.number}`, String(spot));
