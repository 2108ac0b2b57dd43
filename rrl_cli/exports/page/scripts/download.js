// The corpus that `rrl train` and `rrl calibrate` read.

/** A copy takes the label that was checked in another, but is not confirmed, so that no check counts twice. */
function corpusLabel(doc, i) {
  const twin = !doc.checked.has(i) && checkedTwin(doc, i);
  return twin && twin.doc.model === doc.model ? labelOf(twin.doc, twin.i) : labelOf(doc, i);
}

function corpusLine(doc) {
  const line = {
    id: doc.id,
    sentences: doc.texts,
    labels: positionsOf(doc).map((i) => corpusLabel(doc, i)),
    confirmed: positionsOf(doc).map((i) => doc.checked.has(i)),
  };
  return `${JSON.stringify(line)}\n`;
}

function saveCorpus() {
  const href = URL.createObjectURL(new Blob(documents.map(corpusLine), { type: "application/jsonl" }));
  element("a", { href, download: "corrected.jsonl" }).click();
  keeping.undownloaded = false;
}

function downloadCorpus() {
  if (!documents.length) return say("There is nothing to download, since no sentence was exported to this page.");
  if (!checkedCount()) return byId("nothing-checked").showModal();
  saveCorpus();
  say(
    `corrected.jsonl has ${counted(documents.length, "document")}, with ${counted(checkedCount(), "checked label")}.`,
  );
}
