// What a document opens on: which it is and, for a judgment, its outcome and its opinions, each a link.

const RESULTS = { allowed: "Allowed", dismissed: "Dismissed", mixed: "Mixed", other: "Other", unknown: "Unknown" };
const OUTCOME_LENGTH = 320;

const positionOf = (doc, index) => doc.sentences.findIndex((sentence) => sentence.index === index);
const resultOf = (doc) => RESULTS[doc.outcome.result] ?? doc.outcome.result;

/** A link to the sentence at `i`, unless the export left that out. */
function linkTo(doc, i, words, spot = i) {
  if (i < 0) return [words, aside("where", "not on this page")];
  return [element("a", { href: addressOf(doc, spot) }, words), aside("where", placeOf(doc, [i]))];
}

function drawHeading(doc) {
  document.title = visible(doc.title);
  fill(byId("title"), doc.outcome ? element("a", { href: addressOf(doc, 0) }, doc.title) : doc.title);
  fill(byId("details"), joined(" · ", doc.untitled && "No title was found", ...doc.details));
  const rows = doc.outcome ? { Outcome: outcomeLines(doc), Opinions: opinionLines(doc), ...citedByRow(doc) } : {};
  const terms = Object.entries(rows).map(([term, lines]) => [element("dt", {}, term), element("dd", {}, lines)]);
  fill(byId("summary"), terms).hidden = !doc.outcome;
  const size = joined(
    " of ",
    doc.total > doc.sentences.length && figure(doc.sentences.length),
    counted(doc.total, "sentence"),
  );
  fill(byId("byline"), joined(" · ", doc.id, size, `labelled by ${doc.model || "a model"}`));
}

function outcomeLines(doc) {
  const { result, text, indices } = doc.outcome;
  if (result === "unknown") {
    const end = doc.sentences.findLastIndex(({ opinion, voice }) => !voice && !kindOf(doc.opinions[opinion]));
    return element("p", {}, "Unknown: rrl cannot tell. ", linkTo(doc, end, "Read the end"));
  }
  const first = indices.map((index) => positionOf(doc, index)).find((i) => i >= 0) ?? -1;
  const cut = text.indexOf(" ", OUTCOME_LENGTH);
  return [
    element(
      "p",
      { id: "outcome" },
      linkTo(doc, first, resultOf(doc)),
      aside("where", "read by rules from these words:"),
    ),
    element("p", { className: "saying" }, cut < 0 ? text : `${text.slice(0, cut)} …`),
  ];
}

function opinionLines(doc) {
  const lines = doc.opinions.map((opinion, n) => {
    const first = doc.sentences.findIndex((sentence) => sentence.opinion === n);
    return element("p", { className: `listed ${kindOf(opinion)}` }, linkTo(doc, first, nameOf(opinion), `o${n}`));
  });
  if (doc.unmarkedDissent !== null) {
    const link = linkTo(
      doc,
      positionOf(doc, doc.unmarkedDissent),
      "A dissent with no heading, whose edges are unknown",
    );
    lines.push(element("p", { className: "listed dissent" }, link));
  }
  if (doc.seriatim)
    lines.push(element("p", {}, "The judges wrote separately, and rrl cannot tell who speaks for the court."));
  return lines.length ? lines : "None was found.";
}
