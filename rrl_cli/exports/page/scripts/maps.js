// A document from left to right, each sentence as wide as it is long: the strip, and the lanes of roles.

function svgElement(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** Where each sentence starts, and where the last ends. */
function offsetsOf(doc) {
  let x = 0;
  return (doc.offsets ??= [0, ...doc.sentences.map((sentence) => (x += sentence.text.length))]);
}

/** Each sentence has the colour that `colourOf` gives it, if any. */
function map(doc, colourOf) {
  const [paths, offsets] = [new Map(), offsetsOf(doc)];
  for (const run of runsOf(positionsOf(doc), (i, j) => colourOf(i) === colourOf(j))) {
    const [colour, start, end] = [colourOf(run[0]), offsets[run[0]], offsets[run.at(-1) + 1]];
    if (colour) paths.set(colour, `${paths.get(colour) ?? ""}M${start} 0H${end}V1H${start}Z`);
  }
  const svg = svgElement("svg", {
    viewBox: `0 0 ${offsets.at(-1)} 1`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  for (const [colour, d] of paths) svg.append(svgElement("path", { d, fill: colour, color: colour }));
  return svg;
}

function paintStrip() {
  const { doc } = view;
  const roles = map(doc, (i) => (sheet.spans.has(i) ? roleOf(doc, i).colour : null));
  fill(
    byId("strip-map"),
    roles,
    map(doc, (i) => (isOpen(doc, i) ? "currentColor" : null)),
  );
}

function paintStripView(first, last) {
  const offsets = offsetsOf(view.doc);
  const percent = (i) => (100 * offsets[i]) / offsets.at(-1);
  Object.assign(byId("strip-view").style, { left: `${percent(first)}%`, right: `${100 - percent(last + 1)}%` });
}

/** Scrolls to the sentence that `wanted` accepts nearest to where a map was clicked. */
function jump(event, wanted) {
  const [box, offsets] = [event.currentTarget.getBoundingClientRect(), offsetsOf(view.doc)];
  const offset = ((event.clientX - box.left) / box.width) * offsets.at(-1);
  const clicked = firstWhere(view.doc.sentences.length, (i) => offsets[i + 1] > offset);
  const [nearest] = [...sheet.spans.keys()]
    .filter(wanted)
    .sort((a, b) => Math.abs(a - clicked) - Math.abs(b - clicked));
  if (nearest !== undefined) bringIntoSight(sheet.spans.get(nearest));
}
