// Selecting a sentence, stepping to the next, correcting it, and taking that back.

const ROLE_KEYS = "1234567890abcdefghimostvwyz";

let justSelected = false; // until the next Tab

function select(doc, i) {
  if (doc !== view.doc) go(addressOf(doc));
  if (!getSelection().isCollapsed) getSelection().removeAllRanges();
  justSelected = true;
  view.selected = i;
  reveal(i);
  paint();
  if (!isInSight(sheet.spans.get(i))) bringIntoSight(sheet.spans.get(i));
}

/** The panel is at the end of the page, after every link of the text. */
function tabToPanel(event) {
  const fromSentence = event.target === document.body || (justSelected && !event.target.closest("#dock, #search"));
  justSelected = false;
  if (view.selected === null || event.shiftKey || !fromSentence) return;
  event.preventDefault();
  byId("confirm").focus();
}

function deselect() {
  view.selected = null;
  paint();
}

function stepSentence(direction) {
  if (!view.doc) return;
  let i = view.selected === null ? startingPoint() : view.selected + direction;
  while (i in view.doc.sentences && !sheet.spans.has(i)) i += direction;
  if (sheet.spans.has(i)) select(view.doc, i);
}

/** Goes round all documents, and comes back to the start of this one last. */
function stepDoubtful(direction) {
  const start = view.doc ? view.doc.number - 1 : 0;
  const from = view.selected ?? (view.doc ? startingPoint() - direction : -1);
  for (let n = 0; n <= documents.length; n++) {
    const doc = documents.at((start + direction * n) % documents.length);
    const due = (i) => (doc === view.doc ? !checkedTwin(doc, i) : isDue(doc, i));
    const wanted = (i) => due(i) && passes(doc, i) && (n > 0 || (i - from) * direction > 0);
    const i = direction > 0 ? doc.doubts.find(wanted) : doc.doubts.findLast(wanted);
    if (i !== undefined) return select(doc, i);
  }
  if (documents.some(openCount)) say("The doubtful sentences that are left have roles that the filter hides.");
}

/** Whether the selected sentence can be judged. One that was scrolled away is brought back instead. */
function isSeen() {
  if (view.selected === null) return false;
  if (isPartlyInSight(sheet.spans.get(view.selected))) return true;
  const before = scrollY;
  bringIntoSight(sheet.spans.get(view.selected));
  if (Math.abs(scrollY - before) < 2) return true; // the screen has no room to show more of it
  say("Nothing was changed, since this sentence was off the screen.");
  return false;
}

function relabel(code) {
  if (!isSeen()) return false;
  correct(view.doc, [{ i: view.selected, label: code }]);
  view.kept.add(view.selected);
  paint();
  return true;
}

function confirmLabel(event) {
  if (view.selected === null || cameTooSoon(event)) return;
  const [doc, i] = [view.doc, view.selected];
  if (!relabel(labelOf(doc, i))) return;
  stepDoubtful(1);
  if (doc !== view.doc || i !== view.selected) noteArrival();
}

function takeRunnerUp() {
  const code = view.doc?.sentences[view.selected]?.runnerUp;
  if (code) relabel(code);
}

const unconfirmed = () => [...sheet.spans.keys()].filter((i) => !view.doc.checked.has(i));

function confirmRest() {
  correct(
    view.doc,
    unconfirmed().map((i) => ({ i, label: labelOf(view.doc, i), read: true })),
  );
  paint();
}

function unconfirmRest() {
  correct(
    view.doc,
    [...view.doc.read].map((i) => ({ i })),
  );
  paint();
}

function paintFinish() {
  const [left, { size }] = [unconfirmed().length, view.doc.read];
  fill(byId("read"), size > 0 && `You confirmed ${counted(size, "label")} by reading.`);
  fill(byId("confirm-rest"), `I have read it all: confirm the ${counted(left, "label")} shown`).hidden = !left;
  byId("unconfirm-rest").hidden = !size;
}

function undo() {
  const { doc, before } = undoStack.pop() ?? {};
  if (!doc) return say("There is nothing to undo since the page was opened. Earlier changes are under Corrections.");
  record(doc, before);
  if (before.length === 1 && view.screen !== "corrections") return select(doc, before[0].i);
  paint();
  say(`Undone: ${counted(before.length, "label")} in ${doc.title}`);
}

function paintInspector() {
  const { doc, selected } = view;
  byId("inspector").hidden = selected === null;
  if (selected === null) return;
  const sentence = doc.sentences[selected];
  const second = rolesOf(doc).get(sentence.runnerUp);
  const where = element("b", {}, placeOrCount(doc, selected));
  fill(byId("verdict"), where, " ", speakerTags(doc, sentence), verdict(doc, selected));
  fill(byId("take-runner-up"), `Make it ${second?.title} `, element("kbd", {}, "r"));
  byId("take-runner-up").hidden = !second || doc.checked.has(selected);
  byId("uncheck").hidden = !doc.checked.has(selected);
  refill(byId("choices"), [...rolesOf(doc).values()].map(choice));
}

function verdict(doc, i) {
  const sentence = doc.sentences[i];
  const said = `${rolesOf(doc).get(sentence.predicted).title}, ${sentence.percent}% sure`;
  if (!doc.checked.has(i)) return `The model says ${said}.`;
  return `${isChanged(doc, i) ? "Corrected to" : "Confirmed as"} ${roleOf(doc, i).title}. The model said ${said}.`;
}

function choice(role, n) {
  const name = [ROLE_KEYS[n] && element("kbd", {}, ROLE_KEYS[n]), " ", role.title];
  const button = chip(`choice-${n}`, name, role.code === labelOf(view.doc, view.selected), () => relabel(role.code));
  return coloured(Object.assign(button, { title: role.description }), role);
}
