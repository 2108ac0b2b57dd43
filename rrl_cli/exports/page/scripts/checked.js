// The list of corrections. A line that is undone stays where it is, so that nothing else moves under the pointer.

const KINDS = { all: "All", changed: "Changed", confirmed: "Confirmed" };

const checks = { kind: "all", list: null };

const confirmedByReading = (doc) => [...doc.read].filter((i) => !isChanged(doc, i));

/**
 * A line for each sentence that was checked by itself, and one for all that "I have read it all" confirmed.
 * One of those is a change, with its own line, once the document has been labelled again and the model says otherwise.
 */
function checksOf(doc) {
  const wanted = (changed) => checks.kind === "all" || (checks.kind === "changed") === changed;
  const matches = (...texts) => !view.query || hasAll(view.query, [doc.title, doc.id, ...texts].join(" "));
  const read = new Set(confirmedByReading(doc));
  const single = [...doc.checked.keys()].filter((i) => !read.has(i) && wanted(isChanged(doc, i)));
  const found = single.filter((i) => matches(roleOf(doc, i).title, doc.sentences[i].text)).sort((a, b) => a - b);
  const groups = [...found.map((i) => [i]), ...(read.size && wanted(false) && matches() ? [[...read]] : [])];
  return groups.map((positions, n) => ({
    doc,
    opens: n === 0,
    read: read.has(positions[0]),
    states: positions.map((i) => stateOf(doc, i)),
  }));
}

function drawChecks() {
  document.title = "Corrections";
  const choose = (kind) => {
    checks.kind = kind;
    drawChecks();
    checks.list.goTo(null);
    paint();
  };
  refill(
    byId("kinds"),
    Object.entries(KINDS).map(([kind, name]) => chip(`kind-${kind}`, name, kind === checks.kind, () => choose(kind))),
  );
  checks.list = new LongList(
    byId("checks"),
    documents.filter((doc) => doc.checked.size).flatMap(checksOf),
    drawCheck,
    90,
  );
}

function paintChecks() {
  const all = checkedCount();
  const changed = documents.reduce(
    (sum, doc) => sum + [...doc.checked.keys()].filter((i) => isChanged(doc, i)).length,
    0,
  );
  const counts = joined(
    " · ",
    `${figure(changed)} changed`,
    `${figure(all - changed)} confirmed`,
    !checks.list.items.length && "none to list here",
  );
  fill(
    byId("corrections-found"),
    all ? counts : "Nothing has been checked in this browser. Click a sentence to correct it.",
  );
  checks.list.repaint();
}

function drawCheck({ doc, opens, read, states }) {
  const [{ i, label }] = states;
  const stands = states.some((state) => doc.checked.has(state.i));
  const onclick = () => {
    correct(doc, stands ? states.map((state) => ({ i: state.i })) : states);
    paint();
  };
  const button = element("button", { id: `check-${doc.number}-${i}`, onclick }, stands ? "Undo" : "Restore");
  button.dataset.once = "";
  const line = read
    ? drawLine(doc, "", `“I have read it all” confirmed ${counted(states.length, "label")}`)
    : checkLine(doc, i, stands ? labelOf(doc, i) : label);
  const title = opens && element("a", { className: "title", href: addressOf(doc) }, doc.title);
  return element(
    "div",
    { className: opens ? "entry" : "" },
    title,
    element("div", { className: stands ? "check" : "check undone" }, line, button),
  );
}

function checkLine(doc, i, label) {
  const { predicted, text } = doc.sentences[i];
  const [before, after] = [predicted, label].map((code) => rolesOf(doc).get(code));
  const change = coloured(
    aside("tag role", before === after ? `${after.title} ✓` : `${before.title} → ${after.title}`),
    after,
  );
  const line = drawLine(
    doc,
    i,
    aside("where", placeOrCount(doc, i)),
    change,
    ...speakerTags(doc, doc.sentences[i]),
    drawSnippet({ doc, i }, text),
  );
  return Object.assign(line, { selects: i });
}
