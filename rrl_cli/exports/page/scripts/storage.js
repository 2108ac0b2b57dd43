// The browser's local storage, and the warnings for when it keeps nothing.

const PROBE = "rrl:probe";
const keeping = { works: true, explained: false, undownloaded: false };

/** Runs before any work is done. If the page was `probedBefore` in this tab, what it wrote then must still be there. */
function probeStorage(probedBefore) {
  try {
    const forgot = probedBefore && localStorage.getItem(PROBE) === null;
    localStorage.setItem(PROBE, "1");
    if (forgot || localStorage.getItem(PROBE) === null) storageFailed();
  } catch {
    storageFailed();
  }
}

function storageFailed() {
  keeping.works = false;
  byId("unsaved").hidden = false;
}

function storedKeys() {
  try {
    return new Set(Object.keys(localStorage));
  } catch {
    return new Set();
  }
}

function storedList(key) {
  try {
    const list = JSON.parse(localStorage.getItem(key));
    return Array.isArray(list) ? list : [];
  } catch {
    return [];
  }
}

function storeList(key, list) {
  keeping.undownloaded = true;
  try {
    if (list.length) localStorage.setItem(key, JSON.stringify(list));
    else localStorage.removeItem(key);
  } catch {
    storageFailed();
  }
}

/** No page can tell that it is in a private window, whose storage works until it is closed. */
function explainKeeping() {
  if (keeping.works && !keeping.explained) {
    say("Corrections stay in this browser only, and a private window forgets them. Download them when you stop.");
  }
  keeping.explained = true;
}

function warnBeforeLeaving(event) {
  if (keeping.works || !keeping.undownloaded || !checkedCount()) return;
  event.preventDefault();
  event.returnValue = "unsaved"; // WebKit asks only if this is set
}
