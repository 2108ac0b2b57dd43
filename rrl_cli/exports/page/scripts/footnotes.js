// Footnotes stand at the end of their opinion, and are shown if the sentence with their mark is.

/** The links that go into each sentence, by position. */
function footnoteMarks(doc) {
  const marks = new Map();
  doc.notes.forEach((note, n) => {
    if (note.position === null) return;
    const properties = { href: addressOf(doc, `n${n}`), title: visible(note.text), cut: note.cut };
    marks.set(note.position, [
      ...(marks.get(note.position) ?? []),
      aside("mark", note.label || "note", "a", properties),
    ]);
  });
  return marks;
}

/** Those of one opinion, or with null, those that are left. */
function drawFootnotes(doc, opinion, shown) {
  const own = [...doc.notes.keys()].filter((n) => doc.notes[n].opinion === opinion);
  const hasText = [...shown].some((i) => opinion === null || doc.sentences[i].opinion === opinion);
  const [marked, unmarked] = [true, false].map((wanted) =>
    own.filter((n) => (doc.notes[n].position !== null) === wanted),
  );
  const listed = sheet.filtered ? marked.filter((n) => shown.has(doc.notes[n].position)) : own;
  const unsure = sheet.filtered && unmarked.length > 0 && (hasText || unmarked.some(isTargetNote));
  if (!listed.length && !unsure) return null;
  const draw = (numbers) => numbers.map((n) => drawFootnote(doc, n));
  const why = `${counted(unmarked.length, doc.outcome ? "footnote" : "note")} that the filter cannot place`;
  return element(
    "div",
    { className: "notes" },
    aside("notes-title", footnotesTitle(doc, opinion, unmarked.length > 0), "p"),
    draw(listed),
    unsure && element("details", {}, aside("", why, "summary"), draw(unmarked)),
  );
}

const isTargetNote = (n) => view.kept.has(`n${n}`);

function footnotesTitle(doc, opinion, unmarked) {
  if (!doc.outcome) return "Notes";
  if (opinion !== null) return joined(" · ", "Footnotes", doc.opinions.length > 1 && nameOf(doc.opinions[opinion]));
  return unmarked ? "Footnotes whose opinion is not known" : "Footnotes to the cover or an editor's note";
}

function drawFootnote(doc, n) {
  const note = doc.notes[n];
  const back = note.position !== null && { href: addressOf(doc, note.position), title: "Back to its mark" };
  return element(
    "p",
    { className: "note", spot: `n${n}` },
    copyButton(() => [{ doc, note, text: visible(note.text) }], placeOfNote(doc, note)),
    note.label && aside("label", note.label),
    drawWords({ doc, note }, note.text),
    back && aside("where", `↑ ${placeOrCount(doc, note.position)}`, "a", back),
  );
}

/** Shows a note that the filter hides, with the sentence that it hangs on. */
function revealNote(n) {
  const find = () => sheet.stops.find((stop) => stop.spot === `n${n}`);
  if (!find()) {
    view.kept.add(view.doc.notes[n].position ?? `n${n}`);
    drawText();
  }
  const folded = find()?.closest("details");
  if (folded) folded.open = true;
  return find();
}
