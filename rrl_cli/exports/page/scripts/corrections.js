// What a person has said about the labels. It is stored under a hash of the document's id and sentences,
// so it outlives a reload and a fresh export, and never lands on a text that has changed.
// `checked` maps positions to labels. `read` holds those of them that "I have read it all" confirmed.

const undoStack = [];
const checkedKey = (doc) => `rrl:${doc.key}`;
const readKey = (doc) => `rrl:${doc.key}:read`;

function loadCorrections() {
  const stored = storedKeys();
  for (const doc of documents) {
    const pairs = stored.has(checkedKey(doc)) ? storedList(checkedKey(doc)) : [];
    const isSound = (pair) => Number.isInteger(pair?.[0]) && pair[0] in doc.texts && typeof pair[1] === "string";
    doc.checked = new Map(pairs.filter(isSound));
    doc.read = new Set(doc.checked.size ? storedList(readKey(doc)).filter((i) => doc.checked.has(i)) : []);
    const roles = rolesOf(doc);
    for (const code of doc.checked.values()) {
      if (!roles.has(code)) roles.set(code, { code, title: code, description: "", colour: "#8d8a84" });
    }
  }
}

const rolesOf = (doc) => schemes.get(doc.model);
const labelOf = (doc, i) => doc.checked.get(i) ?? doc.labels[i];
const roleOf = (doc, i) => rolesOf(doc).get(labelOf(doc, i));
const isOpen = (doc, i) => Boolean(doc.sentences[i].doubtful) && !doc.checked.has(i);
const isChanged = (doc, i) => labelOf(doc, i) !== doc.labels[i];
const checkedCount = () => documents.reduce((sum, doc) => sum + doc.checked.size, 0);
const stateOf = (doc, i) => ({ i, label: doc.checked.get(i), read: doc.read.has(i) });

/** Each change gives the sentence at `i` its `label`, or the model's again if it has none. */
function correct(doc, changes) {
  const before = changes.map(({ i }) => stateOf(doc, i));
  if (changes.every(({ label, read = false }, n) => label === before[n].label && read === before[n].read)) return;
  undoStack.push({ doc, before });
  record(doc, changes);
  explainKeeping();
}

function record(doc, changes) {
  for (const { i, label, read } of changes) {
    if (label === undefined) doc.checked.delete(i);
    else doc.checked.set(i, label);
    doc.read[read ? "add" : "delete"](i);
  }
  storeList(checkedKey(doc), [...doc.checked]);
  storeList(readKey(doc), [...doc.read]);
}
