// The list of a page's documents: an overview, or one role of each, narrowed by the search.

// `expanded` holds the numbers of the documents whose passages are all listed.
const contents = { role: null, expanded: new Set(), list: null };

const withRole = (doc) => positionsOf(doc).filter((i) => labelOf(doc, i) === contents.role);

/** Among rulings, the court's own order must not be missing because the model gave it another role. */
function withOutcome(doc) {
  const saying = contents.role === "RPC" ? (doc.outcome?.indices ?? []).map((index) => positionOf(doc, index)) : [];
  return saying.includes(-1) ? [] : saying;
}

const toCopy = (doc) => [...new Set([...withRole(doc), ...withOutcome(doc)])].sort((a, b) => a - b);

function rolesInUse() {
  const used = new Set();
  for (const doc of documents) {
    for (const code of doc.checked.size ? positionsOf(doc).map((i) => labelOf(doc, i)) : doc.labels) used.add(code);
  }
  const roles = new Map([...schemes.values()].flatMap((scheme) => [...scheme]));
  return [...roles.values()].filter((role) => used.has(role.code));
}

/** A publication's entry is its first copy that the search finds. */
function entriesFor(query) {
  const firsts = documents.filter((doc) => !doc.copyOf && (!contents.role || rolesOf(doc).has(contents.role)));
  const entries = firsts.map((first) => {
    const all = [first, ...first.copies];
    const doc = query ? all.find((copy) => documentMatches(query, copy)) : first;
    return doc && { doc, copies: all.filter((copy) => copy !== doc) };
  });
  return { entries: entries.filter(Boolean), of: firsts.length };
}

function drawContents() {
  const roles = rolesInUse();
  const role = roles.find(({ code }) => code === contents.role);
  contents.role = role?.code ?? null;
  const { entries, of } = entriesFor(view.query);
  document.title = counted(documents.length, "document");
  fill(byId("contents-title"), role ? role.title : "Documents");
  const chips = roles.map((r, n) =>
    coloured(
      chip(`skim-${n}`, r.title, r === role, () => skim(r.code)),
      r,
    ),
  );
  refill(
    byId("skim"),
    chip("skim-all", "Overview", !role, () => skim(null)),
    chips,
  );
  const folded = entries.reduce((sum, entry) => sum + entry.copies.length, 0);
  const lacking = role ? entries.filter(({ doc }) => !withRole(doc).length).length : 0;
  const size = joined(" of ", view.query && figure(entries.length), counted(of, "document"));
  const facts = [
    size,
    folded && `${counted(folded, "duplicate")} folded`,
    lacking && `${figure(lacking)} without this role`,
  ];
  fill(byId("found"), documents.length ? joined(" · ", ...facts) : "No sentence was exported to this page.");
  byId("copy-list").hidden = !role || !entries.some(({ doc }) => toCopy(doc).length);
  contents.list = new LongList(
    byId("entries"),
    entries,
    drawEntry,
    (role || view.query ? 150 : 75) * (innerWidth < 600 ? 2 : 1),
  );
}

/** Keeps the document that was at the top of the screen there. */
function skim(code) {
  const place = contents.list.place();
  const top = contents.list.items[place?.item]?.doc;
  Object.assign(contents, { role: code, expanded: new Set() });
  drawContents();
  const item = contents.list.items.findIndex(({ doc }) => doc === top);
  contents.list.goTo(item > 0 ? { item, y: 0 } : null);
  paint();
}

const copyList = () => copyWithSource(contents.list.items.flatMap(({ doc }) => piecesAt(doc, toCopy(doc))));
