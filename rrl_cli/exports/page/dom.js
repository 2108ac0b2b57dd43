// The page's data, and the only ways in which it becomes elements: as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const dataOf = (kind) =>
  [...document.querySelectorAll(`script[data-kind="${kind}"]`)].map((node) => JSON.parse(node.textContent));

const documents = dataOf("document");
const schemes = new Map(dataOf("schemes")[0].map(([model, roles]) => [model, new Map(roles.map((r) => [r.code, r]))]));

const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
const visible = (text) => text.replace(CONTROLS, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat()) if (child) node.append(typeof child === "string" ? visible(child) : child);
  return node;
}

function element(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

function coloured(node, role) {
  node.style.setProperty("--role", role.colour);
  return node;
}

function svgElement(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** The sentences from left to right, each as wide as it is long, in the colour that `colourOf` gives it, if any. */
function map(doc, colourOf) {
  const paths = new Map();
  let start = 0;
  let x = 0;
  doc.sentences.forEach((sentence, i) => {
    const colour = colourOf(i);
    x += sentence.text.length;
    if (i + 1 < doc.sentences.length && colourOf(i + 1) === colour) return;
    if (colour) paths.set(colour, `${paths.get(colour) ?? ""}M${start} 0H${x}V1H${start}Z`);
    start = x;
  });
  const svg = svgElement("svg", { viewBox: `0 0 ${x} 1`, preserveAspectRatio: "none", "aria-hidden": "true" });
  for (const [colour, d] of paths) svg.append(svgElement("path", { d, fill: colour, color: colour }));
  return svg;
}
