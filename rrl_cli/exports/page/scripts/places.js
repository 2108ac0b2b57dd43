// Where a passage stands, and whose words it is.

const VOICES = { quotation: "Quotation", editorial: "Cover or editor's note", unsure: "Court or dissent?" };
const SEPARATE = ["dissent", "concurrence", "separate"];

const ordinal = (n) => `${n}${(n % 100 > 10 && n % 100 < 14 ? "" : ["", "st", "nd", "rd"][n % 10]) || "th"}`;

/** Of neighbouring sentences. A paragraph that rrl counted is written so as not to look like the court's number. */
function placeOf(doc, positions, briefly = false) {
  const parts = runsOf(positions, (i, j) => doc.sentences[i].appendix === doc.sentences[j].appendix);
  if (parts.length !== 1) return joined("; ", ...parts.map((part) => placeOf(doc, part, briefly)));
  const { appendix } = doc.sentences[positions[0]];
  const span = (key, one, several, form = String) => {
    const values = positions.map((i) => doc.sentences[i][key]).filter(Boolean);
    if (!values.length) return "";
    return values[0] === values.at(-1) ? one(form(values[0])) : several(`${form(values[0])}–${form(values.at(-1))}`);
  };
  const numbered = span(
    "number",
    (n) => (appendix ? `item ${n}` : `¶${n}`),
    (n) => (appendix ? `items ${n}` : `¶¶${n}`),
  );
  const paragraph =
    numbered ||
    span(
      "paragraph",
      (n) => `${n} paragraph`,
      (n) => `${n} paragraphs`,
      ordinal,
    );
  const page = span(
    "page",
    (n) => `p. ${n}`,
    (n) => `pp. ${n}`,
  );
  return joined(", ", appendix, appendix || (briefly && page) ? numbered : paragraph, page);
}

const placeOrCount = (doc, i) => placeOf(doc, [i]) || `Sentence ${doc.sentences[i].index + 1}`;
const placeOfNote = (doc, note) => (doc.outcome ? joined(" ", "footnote", note.label) : "note");
const nameOf = (opinion) => joined(": ", opinion.name, opinion.author);

/** The name of an opinion that could be mistaken for the court's. */
function apartName(doc, number) {
  const opinion = doc.opinions[number];
  if (!opinion || opinion.kind === "majority") return "";
  return opinion.kind || doc.opinions.length > 1 ? nameOf(opinion) : "";
}

/** Tags for a sentence or a note that is shown away from its opinion. */
function speakerTags(doc, { opinion, voice }) {
  const name = apartName(doc, opinion);
  return [name && aside(`tag ${kindOf(doc.opinions[opinion])}`, name), voice && aside(`tag ${voice}`, VOICES[voice])];
}

const kindOf = (opinion) => (SEPARATE.includes(opinion?.kind) ? opinion.kind : "");
