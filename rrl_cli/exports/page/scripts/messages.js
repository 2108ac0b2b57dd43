// A line at the foot of the screen that says what just happened, or why nothing did.

let toastTimer;

function say(message) {
  fill(byId("toast"), message).hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), 2000 + 50 * message.length);
}
