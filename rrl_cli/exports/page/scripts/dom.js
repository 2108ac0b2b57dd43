// The only ways in which the page's data becomes elements: as text nodes and attributes, never as markup.

const byId = (id) => document.getElementById(id);

const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
const visible = (text) => text.replace(CONTROLS, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
const figure = (n) => String(n).replace(/\B(?=(\d{3})+$)/g, ",");
const counted = (n, noun) => `${figure(n)} ${noun}${n === 1 ? "" : "s"}`;
const joined = (separator, ...parts) => parts.filter(Boolean).join(separator);

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(2)) if (child) node.append(typeof child === "string" ? visible(child) : child);
  return node;
}

function element(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** Words of the page's own. They are generated content, so that no selection or copy takes them for the document's. */
function aside(className, text, tag = "span", properties = {}) {
  const node = element(tag, { className: `aside ${className}`, ...properties });
  node.dataset.text = visible(text);
  return node;
}

function coloured(node, role) {
  node.style.setProperty("--role", role.colour);
  return node;
}

/** One of a row of buttons, of which one is pressed. */
function chip(id, name, pressed, onclick) {
  const button = element("button", { id, onclick }, name);
  button.setAttribute("aria-pressed", pressed);
  return button;
}

/** Fills `node` anew, and gives the focus back to the element that takes the place of the one that had it. */
function refill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement.id;
  fill(node, ...children);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

/** The first whole number below `count` for which `test` holds, given that it holds for all later ones, or the last. */
function firstWhere(count, test) {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** `items` in runs, each of which goes on for as long as `continues` holds of two neighbours. */
function runsOf(items, continues) {
  const runs = [];
  for (const item of items) {
    if (runs.length && continues(runs.at(-1).at(-1), item)) runs.at(-1).push(item);
    else runs.push([item]);
  }
  return runs;
}
