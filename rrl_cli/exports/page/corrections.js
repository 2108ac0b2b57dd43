// What a person has said about the labels. It is stored under a hash of the document's id and sentences,
// so it outlives a reload and a fresh export, and never lands on a text that has changed.

const undoStack = [];
const storageKey = (doc) => `rrl:${doc.key}`;

function loadCorrections(doc) {
  try {
    doc.checked = new Map(JSON.parse(localStorage.getItem(storageKey(doc))));
  } catch {
    doc.checked = new Map();
  }
  const roles = rolesOf(doc);
  for (const code of doc.checked.values()) {
    if (!roles.has(code)) roles.set(code, { code, title: code, description: "", colour: "#8d8a84" });
  }
}

function saveCorrections(doc) {
  try {
    localStorage.setItem(storageKey(doc), JSON.stringify([...doc.checked]));
  } catch {
    byId("unsaved").hidden = false;
  }
}

const rolesOf = (doc) => schemes.get(doc.model);
const labelOf = (doc, i) => doc.checked.get(i) ?? doc.sentences[i].predicted;
const roleOf = (doc, i) => rolesOf(doc).get(labelOf(doc, i));
const isOpen = (doc, i) => Boolean(doc.sentences[i].doubtful) && !doc.checked.has(i);
const openCount = (doc) => doc.sentences.filter((_, i) => isOpen(doc, i)).length;

/** Gives each of the sentences at `positions` the label that `choose` returns, or the model's again if it returns none. */
function correct(doc, positions, choose) {
  undoStack.push({ doc, before: positions.map((i) => [i, doc.checked.get(i)]) });
  record(doc, positions.map((i) => [i, choose(i)]));
}

function record(doc, changes) {
  for (const [i, label] of changes) {
    if (label === undefined) doc.checked.delete(i);
    else doc.checked.set(i, label);
  }
  saveCorrections(doc);
}

function corpusLine(doc) {
  const line = {
    id: doc.id,
    sentences: doc.sentences.map((sentence) => sentence.text),
    labels: doc.sentences.map((_, i) => labelOf(doc, i)),
    confirmed: doc.sentences.map((_, i) => doc.checked.has(i)),
  };
  return `${JSON.stringify(line)}\n`;
}

function downloadCorpus() {
  const href = URL.createObjectURL(new Blob(documents.map(corpusLine), { type: "application/jsonl" }));
  element("a", { href, download: "corrected.jsonl" }).click();
}
