// The index of a page that holds several documents.

const ROWS_AT_ONCE = 200;
let listed = ROWS_AT_ONCE;

function drawContents() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = documents.filter((doc) => words.every((word) => searchText(doc).includes(word)));
  document.title = counted(documents.length, "document");
  fill(byId("found"), words.length ? `${found.length} of ${document.title}` : document.title);
  fill(byId("contents").querySelector("tbody"), found.slice(0, listed).map(contentsRow));
  fill(byId("key"), rolesInUse().map((role) => coloured(element("span", {}, role.title), role)));
  byId("more").hidden = found.length <= listed;
}

function rolesInUse() {
  const used = new Set(documents.flatMap((doc) => doc.sentences.map((_, i) => labelOf(doc, i))));
  const roles = new Map([...schemes.values()].flatMap((scheme) => [...scheme]));
  return [...roles.values()].filter((role) => used.has(role.code));
}

function searchText(doc) {
  doc.searchText ??= [doc.id, doc.title, ...doc.sentences.map((sentence) => sentence.text)].join(" ").toLowerCase();
  return doc.searchText;
}

function contentsRow(doc) {
  const link = element("a", { href: `#${doc.number}` }, doc.title || doc.id);
  const detail = element("small", {}, doc.title ? doc.id : doc.sentences[0].text.slice(0, 120));
  const roles = element("div", { className: "lane" }, map(doc, (i) => roleOf(doc, i).colour));
  const cells = [[link, detail], roles, String(doc.sentences.length), String(openCount(doc))];
  return element("tr", {}, cells.map((cell) => element("td", {}, cell)));
}

byId("search").oninput = () => {
  listed = ROWS_AT_ONCE;
  drawContents();
};
byId("more").onclick = () => {
  listed += ROWS_AT_ONCE;
  drawContents();
};
