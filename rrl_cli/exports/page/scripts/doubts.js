// Which doubtful sentences are still to be checked. One that several copies of a document have is checked once.

/** For each sentence of a document that has copies: its places in all of them, in the order of the page. */
function twinsIn(doc) {
  if (doc.twins) return doc.twins;
  const first = doc.copyOf ?? doc;
  const places = new Map();
  for (const copy of [first, ...first.copies]) {
    const seen = new Map();
    copy.twins = copy.texts.map((text, i) => {
      const letters = text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
      seen.set(letters, (seen.get(letters) ?? 0) + 1);
      const key = `${seen.get(letters)} ${letters}`;
      if (!places.has(key)) places.set(key, []);
      places.get(key).push({ doc: copy, i });
      return places.get(key);
    });
  }
  return doc.twins;
}

const twinsOf = (doc, i) => (doc.copyOf || doc.copies.length ? twinsIn(doc)[i] : [{ doc, i }]);
const checkedTwin = (doc, i) => twinsOf(doc, i).find((twin) => twin.doc.checked.has(twin.i));

/** It is due in the first copy that doubts it. */
function isDue(doc, i) {
  const twins = twinsOf(doc, i);
  const leads = twins.length === 1 || twins.find((twin) => twin.doc.doubts.includes(twin.i)).doc === doc;
  return leads && !checkedTwin(doc, i);
}

const dueCount = (doc) => doc.doubts.reduce((sum, i) => sum + isDue(doc, i), 0);
const openCount = (doc) => doc.doubts.reduce((sum, i) => sum + !checkedTwin(doc, i), 0);
