// The legend filters the text. Each role has a lane of its own, which maps it without relying on colour.

function paintLegend() {
  const { doc } = view;
  const counts = new Map();
  doc.sentences.forEach((_, i) => counts.set(labelOf(doc, i), (counts.get(labelOf(doc, i)) ?? 0) + 1));
  const roles = [...rolesOf(doc).values()].filter((role) => counts.has(role.code));
  refill(
    byId("legend").querySelector("ul"),
    roles.map((role, n) => legendItem(role, counts.get(role.code), n)),
  );
  byId("show-all").hidden = view.hidden.size === 0;
  const shown = roles.filter((role) => !view.hidden.has(role.code)).length;
  fill(byId("show-roles"), shown < roles.length ? `Roles ${shown}/${roles.length}` : "Roles");
}

function legendItem(role, count, n) {
  const { doc } = view;
  const hasRole = (i) => labelOf(doc, i) === role.code;
  const box = element("input", { type: "checkbox", id: `legend-${n}`, checked: !view.hidden.has(role.code) });
  box.onchange = () =>
    hideRoles(box.checked ? [...view.hidden].filter((c) => c !== role.code) : [...view.hidden, role.code]);
  const only = element("button", { className: "only", id: `legend-only-${n}` }, "only");
  only.setAttribute("aria-label", `Only ${visible(role.title)}`);
  only.onclick = () => hideRoles([...rolesOf(doc).keys()].filter((code) => code !== role.code));
  const lane = element(
    "div",
    { className: "lane" },
    map(doc, (i) => (hasRole(i) ? role.colour : null)),
  );
  lane.onclick = (event) => jump(event, hasRole);
  const title = visible(role.description ? `${role.code}: ${role.description}` : role.code);
  const name = element("label", { title }, box, role.title);
  return coloured(element("li", {}, name, only, element("span", { className: "count" }, String(count)), lane), role);
}

function hideRoles(codes) {
  const place = readingPlace();
  Object.assign(view, { hidden: new Set(codes), kept: new Set() });
  if (view.selected !== null && !passes(view.doc, view.selected)) view.selected = null;
  drawText();
  paint();
  returnTo(place);
}

/** On a narrow screen the legend drops from the bar, so that filtering takes no scrolling. */
function showLegend(open) {
  byId("legend").classList.toggle("open", open);
  byId("show-roles").setAttribute("aria-expanded", open);
}
