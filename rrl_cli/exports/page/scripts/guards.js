// A second click or a repeated Enter lands on whatever the first one brought up, which nobody has seen yet.

const DOUBLE = 500; // milliseconds between the two halves of a double click or press
const NEAR = 30; // pixels between the two halves of a double tap
const GLANCE = 300; // milliseconds for which a sentence must have been on the screen

const latest = { click: null, enter: -Infinity, arrival: -Infinity };

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Only what changes labels is guarded, and is marked `data-once`. */
function guardClick(event) {
  const before = latest.click;
  latest.click = event;
  const soon = before && event.timeStamp - before.timeStamp < DOUBLE;
  const double =
    event.detail > 1 || (soon && Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) < NEAR);
  if (double && event.target.closest("[data-once]")) swallow(event);
}

/** Some systems do not mark the repeats of a held key, so their pace counts too. */
function guardEnter(event) {
  if (event.key !== "Enter") return;
  const again = event.repeat || event.timeStamp - latest.enter < DOUBLE;
  latest.enter = event.timeStamp;
  if (!again || event.target.closest("#search")) return;
  swallow(event);
  if (view.selected !== null && !view.doc.checked.has(view.selected))
    say("Read this sentence, then press Enter again.");
}

/** A slow machine may take longer to draw the next sentence than a person takes to press twice. */
function noteArrival() {
  latest.arrival = Infinity;
  requestAnimationFrame(() => setTimeout(() => (latest.arrival = performance.now())));
}

const cameTooSoon = (event) => event.timeStamp < latest.arrival + GLANCE;
