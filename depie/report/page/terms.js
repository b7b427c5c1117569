// The table of all terms. It is drawn from a view, which history.js keeps for Back and Forward.

const PAGE = 25;
const FIRST_VIEW = { search: "", relation: "", findingsOnly: false, sort: "", descending: false, limit: PAGE };
const headings = [...byId("table").tHead.rows[0].cells];
const textOf = (row, key) => (key in data.texts ? cell(data.texts[key], row.at) : row[key]);

// Rows with no value come last either way.
function sorted(shown, { sort, descending }) {
  if (!sort) return shown;
  const value = (row) => data.ranks[sort]?.[row.at] ?? textOf(row, sort);
  const compare = sort in data.ranks ? (a, b) => a - b : new Intl.Collator("en").compare;
  return shown.sort((a, b) => !value(a) - !value(b) || (descending ? -1 : 1) * compare(value(a), value(b)));
}

function tableRow(row, matched) {
  const cells = headings.map(({ dataset: { key }, className, textContent }) => {
    const made = make("td", { className }, key === "label" ? termLink(row) : textOf(row, key));
    Object.assign(made.dataset, { key, name: textContent });
    if (key === "label" && matched !== row.label) made.append(make("small", {}, quoted(matched)));
    if (key === "leans") made.classList.add(row.high ? "high" : "low");
    return made;
  });
  return make("tr", {}, ...cells);
}

function drawTable(view) {
  if (byId("search").value !== view.search) byId("search").value = view.search;
  byId("relation").value = view.relation;
  byId("findings-only").checked = view.findingsOnly;
  for (const heading of headings) {
    heading.ariaSort = heading.dataset.key !== view.sort ? null : view.descending ? "descending" : "ascending";
  }
  const { found, remarks } = search(view.search);
  const passes = (row) => (!view.relation || row.relation === view.relation) && (!view.findingsOnly || row.finding);
  const matching = sorted([...found.keys()].filter(passes), view);
  const shown = matching.slice(0, view.limit);
  byId("table").tBodies[0].replaceChildren(...shown.map((row) => tableRow(row, found.get(row))));
  const filters = [view.search.trim() && quoted(view.search.trim()), view.relation, view.findingsOnly && "findings only"];
  const which = filters.some(Boolean) ? ` (${filters.filter(Boolean).join(", ")})` : "";
  byId("shown").textContent = `Showing ${shown.length.toLocaleString("en-US")} of ${count(matching.length, "row")}${which}`;
  const hidden = view.search.trim() && found.size > matching.length;
  const filtered = hidden ? [`The other filters hide ${count(found.size - matching.length, "matching row")}.`] : [];
  byId("remarks").textContent = [...filtered, ...remarks].join(" ");
  byId("more").hidden = shown.length === matching.length;
}

byId("relation").append(...[...data.rows.relation.values].sort().map((name) => new Option(name, name)));
