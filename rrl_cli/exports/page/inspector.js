// Selecting a sentence, stepping to the next, and correcting it.

const ROLE_KEYS = "1234567890abcdefghilmoqstvwyz";

function select(doc, i) {
  if (doc !== view.doc) openDocument(doc);
  view.selected = i;
  view.hidden.delete(labelOf(doc, i));
  paint();
  const box = view.spans[i].getBoundingClientRect();
  const inSight = box.top > byId("bar").offsetHeight && box.bottom < byId("inspector").getBoundingClientRect().top;
  if (!inSight) view.spans[i].scrollIntoView({ block: "center" });
}

function deselect() {
  view.selected = null;
  paint();
}

function stepSentence(direction) {
  if (!view.doc) return;
  let i = view.selected === null ? onScreen()[0] : view.selected + direction;
  while (i in view.spans && !isShown(view.doc, i)) i += direction;
  if (i in view.spans) select(view.doc, i);
}

/** Goes round all documents, and comes back to the start of this one last. */
function stepDoubtful(direction) {
  const start = view.doc ? view.doc.number - 1 : 0;
  const from = view.selected ?? (view.doc ? onScreen()[0] - direction : -1);
  for (let n = 0; n <= documents.length; n++) {
    const doc = documents.at((start + direction * n) % documents.length);
    const wanted = (_, i) => isOpen(doc, i) && isShown(doc, i) && (n > 0 || (i - from) * direction > 0);
    const i = direction > 0 ? doc.sentences.findIndex(wanted) : doc.sentences.findLastIndex(wanted);
    if (i >= 0) return select(doc, i);
  }
}

function relabel(code) {
  if (view.selected === null) return;
  correct(view.doc, [view.selected], () => code);
  select(view.doc, view.selected);
}

function confirmLabel() {
  if (view.selected === null) return;
  relabel(labelOf(view.doc, view.selected));
  stepDoubtful(1);
}

function takeRunnerUp() {
  const code = view.doc?.sentences[view.selected]?.runnerUp;
  if (code) relabel(code);
}

function confirmRest() {
  const { doc } = view;
  const rest = doc.sentences.map((_, i) => i).filter((i) => isShown(doc, i) && !doc.checked.has(i));
  if (rest.length) correct(doc, rest, (i) => labelOf(doc, i));
  paint();
}

function undo() {
  const last = undoStack.pop();
  if (!last) return;
  record(last.doc, last.before);
  select(last.doc, last.before[0][0]);
}

function paintInspector() {
  const { doc, selected } = view;
  byId("inspector").hidden = selected === null;
  if (selected === null) return;
  const sentence = doc.sentences[selected];
  const second = rolesOf(doc).get(sentence.runnerUp);
  fill(byId("verdict"), element("b", {}, placeOf(sentence)), " ", verdict(doc, selected));
  fill(byId("take-runner-up"), `Make it ${second?.title} `, element("kbd", {}, "r")).hidden = !second;
  byId("undo").disabled = undoStack.length === 0;
  fill(byId("choices"), [...rolesOf(doc).values()].map(choice));
}

function placeOf(sentence) {
  const inText = sentence.number ? `¶${sentence.number}` : `Sentence ${sentence.index + 1}`;
  return sentence.page ? `${inText}, p. ${sentence.page}` : inText;
}

function verdict(doc, i) {
  const sentence = doc.sentences[i];
  const said = `${rolesOf(doc).get(sentence.predicted).title}, ${Math.round(100 * sentence.confidence)}% sure`;
  if (!doc.checked.has(i)) return `The model says ${said}.`;
  const done = labelOf(doc, i) === sentence.predicted ? "Confirmed as" : "Corrected to";
  return `${done} ${roleOf(doc, i).title}. The model said ${said}.`;
}

function choice(role, n) {
  const properties = {
    title: role.description,
    ariaPressed: String(role.code === labelOf(view.doc, view.selected)),
    onclick: () => relabel(role.code),
  };
  return coloured(element("button", properties, ROLE_KEYS[n] && element("kbd", {}, ROLE_KEYS[n]), " ", role.title), role);
}
