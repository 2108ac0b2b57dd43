// What a search finds. Case, accents, apostrophes, quotation marks and the kind of dash make no difference.

const UNSEEN = "'\"`´ʹʺʻʼ‘’‚‛“”„‟′″«»‹›＂＇\\u00ad\\u200b\\u0300-\\u036f";
const UNSEEN_SIGNS = new RegExp(`[${UNSEEN}]`, "g");
const DASHES = "-‐‑‒–—―−";
const bare = (text) => text.normalize("NFD").replace(UNSEEN_SIGNS, "").toLowerCase();

let accentedForms;

/** A Latin or Greek letter, with any accent or none. */
function formsOf(letter) {
  if (!accentedForms) {
    accentedForms = new Map();
    for (let code = 0xc0; code < 0x2000; code = code === 0x3ff ? 0x1e00 : code + 1) {
      const form = String.fromCharCode(code);
      if (form.normalize("NFD") !== form) accentedForms.set(bare(form), (accentedForms.get(bare(form)) ?? "") + form);
    }
  }
  return accentedForms.has(letter) && `[${letter}${accentedForms.get(letter)}]`;
}

function patternOf(words) {
  const signs = [...words.join(" ")].map((sign) => {
    if (sign === " ") return `[\\s${UNSEEN}]+`;
    return DASHES.includes(sign) ? `[${DASHES}]` : formsOf(sign) || sign.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
  });
  return new RegExp(signs.join(`[${UNSEEN}]*`), "gi");
}

/** Each of its `terms` is a word, or a phrase in double quotes. `whole` is all of it as one phrase. */
function queryOf(typed) {
  const wordsIn = (text) => bare(text).normalize("NFC").split(/\s+/).filter(Boolean);
  const phrases = (typed.match(/["“„«][^"“”„«»]*["“”»]|\S+/g) ?? []).map(wordsIn).filter((words) => words.length);
  if (!phrases.length) return null;
  const words = phrases.flat().map((word) => patternOf([word]));
  return { typed: typed.trim(), terms: phrases.map(patternOf), words, whole: patternOf(phrases.flat()) };
}

const occurs = (pattern, text) => text.search(pattern) >= 0;
const hasAll = (query, text) => query.terms.every((term) => occurs(term, text));

/** A record's number in its file is not searched, since any figure would find it. Its whole id is. */
function documentMatches(query, doc) {
  doc.searched ??= [
    doc.id.replace(/\/\d+$/, ""),
    doc.title,
    ...doc.details,
    ...doc.texts,
    ...doc.notes.map((note) => note.text),
  ].join(" ");
  return doc.id === query.typed || hasAll(query, doc.searched);
}

/** The spans to highlight, in order and apart: the whole query where the text has it, or else its terms. */
function matchesIn(query, text, patterns = query.terms) {
  const found = (occurs(query.whole, text) ? [query.whole] : patterns).flatMap((pattern) => [
    ...text.matchAll(pattern),
  ]);
  const spans = [];
  for (const { index, 0: match } of found.sort((a, b) => a.index - b.index)) {
    if (spans.length && index <= spans.at(-1)[1]) spans.at(-1)[1] = Math.max(spans.at(-1)[1], index + match.length);
    else spans.push([index, index + match.length]);
  }
  return spans;
}

/** The sentences and notes with all of the query, or two sentences that it runs across, or else `partly` those with some. */
function hitsIn(query, doc) {
  const sentences = doc.sentences.map(({ text }, i) => ({ doc, i, text, spot: i }));
  const pieces = [...sentences, ...doc.notes.map((note, n) => ({ doc, note, text: note.text, spot: `n${n}` }))];
  const hits = pieces.filter(({ text }) => hasAll(query, text));
  if (hits.length) return { hits, partly: false };
  const runsOn = (i) =>
    i in sentences && i + 1 in sentences && occurs(query.whole, `${sentences[i].text} ${sentences[i + 1].text}`);
  const pairs = sentences.filter(({ i }) => runsOn(i - 1) || runsOn(i));
  if (pairs.length) return { hits: pairs, partly: false };
  return { hits: pieces.filter(({ text }) => query.terms.some((term) => occurs(term, text))), partly: true };
}
