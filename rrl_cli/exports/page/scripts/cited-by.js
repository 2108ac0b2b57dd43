// The other judgments on the page that cite this one. Each is a link to the sentence that does.

const CITERS_SHOWN = 5;

function citerLine({ position, index, title, place, remarks }) {
  const citing = documents[position];
  const i = positionOf(citing, index);
  const link = element("a", { href: addressOf(citing, i < 0 ? "" : i) }, title);
  return element("p", {}, link, aside("where", joined(", ", place, remarks)));
}

/** The heading's row "Cited by", or no row. */
function citedByRow({ citedBy = [], citedByCount }) {
  if (!citedBy.length) return {};
  const [shown, rest] = [citedBy.slice(0, CITERS_SHOWN), citedBy.slice(CITERS_SHOWN)];
  const unlisted = citedByCount - citedBy.length;
  const more = element(
    "details",
    {},
    element("summary", {}, `${figure(citedByCount - shown.length)} more`),
    rest.map(citerLine),
    unlisted > 0 && element("p", {}, `rrl export --to authorities lists the other ${figure(unlisted)}.`),
  );
  return { "Cited by": [...shown.map(citerLine), rest.length > 0 && more] };
}
