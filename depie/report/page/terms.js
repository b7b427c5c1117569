// The table of all terms: search, filters and sorting.

const PAGE = 25;
const [lowName, highName] = manyGroups ? ["rest", "group"] : data.ranges[0] ? ["low", "high"] : data.sides;
const leaning = (name, row) => (name && data.ranges[0] ? sideOf(row) : name);
const termLink = (label, row) => make("a", { href: `#row-${row.at}` }, label);
const columns = [
  { key: "label", name: "Term", show: termLink },
  data.rows.target.values.length > 1 && { key: "target", name: "Target" },
  { key: "relation", name: "Relation" },
  manyGroups && { key: "group", name: data.field },
  { key: "leans", name: "Leans", show: leaning, hint: "Named only when q < 0.05" },
  { key: "t", name: "t", number: fixed },
  { key: "q", name: "q", number: chance, hint: "False discovery rate" },
  { key: "effect", name: "Effect", number: rounded },
  { key: "ci_low", name: "95% interval", number: (_, row) => interval(row) },
  { key: "n_authors", name: "Authors", number: count },
  { key: "n_docs", name: "Documents", number: count },
  { key: "rate_low", name: `Use: ${lowName}`, number: percent, hint: "Share of this side's authors" },
  { key: "rate_high", name: `Use: ${highName}`, number: percent, hint: "Share of this side's authors" },
  { key: "n_wordings", name: "Wordings", number: count, hint: "Few wordings suggest copy and paste" },
  { key: "top_author_share", name: "Top author", number: percent, hint: "Largest share from one author" },
  { key: "t_paper", name: "Paper’s t", number: fixed, hint: "For replication; not calibrated" },
].filter(Boolean);

const view = { order: rows, limit: PAGE };

function sortBy(column, heading) {
  const first = column.number && column.key !== "q" ? "descending" : "ascending";
  const flipped = { ascending: "descending", descending: "ascending" }[heading.ariaSort];
  for (const other of heading.parentNode.children) other.ariaSort = null;
  heading.ariaSort = flipped ?? first;
  const sign = heading.ariaSort === "ascending" ? 1 : -1;
  const compare = column.number ? (a, b) => a - b : new Intl.Collator("en").compare;
  const isBlank = (row) => row[column.key] === null || row[column.key] === "";
  view.order = [...rows].sort(
    (a, b) => isBlank(a) - isBlank(b) || sign * compare(a[column.key], b[column.key]),
  );
  drawTable();
}

function matchingRows() {
  const wanted = byId("search").value.toLowerCase().split(/\s+/);
  const relation = byId("relation").value;
  const holding = byId("holding").checked;
  return view.order.filter((row) => {
    const text = [row.label, row.relation, row.target, row.group].join(" ").toLowerCase();
    const passes = (!relation || row.relation === relation) && (!holding || row.leans);
    return passes && wanted.every((word) => text.includes(word));
  });
}

function tableRow(row) {
  const cells = columns.map(({ key, number, show }) => {
    const className = number ? "number" : key === "leans" ? sideOf(row) : "";
    return make("td", { className }, (number ?? show ?? String)(row[key], row));
  });
  return make("tr", {}, ...cells);
}

function drawTable() {
  const matching = matchingRows();
  const shown = matching.slice(0, view.limit);
  byId("table").tBodies[0].replaceChildren(...shown.map(tableRow));
  byId("shown").textContent = `Showing ${count(shown.length)} of ${count(matching.length)}`;
  byId("more").hidden = shown.length === matching.length;
}

for (const column of columns) {
  const button = make("button", { type: "button", title: column.hint ?? "" }, column.name);
  const heading = make("th", { scope: "col", className: column.number ? "number" : "" }, button);
  button.addEventListener("click", () => sortBy(column, heading));
  byId("table").tHead.rows[0].append(heading);
}
byId("relation").append(...[...data.rows.relation.values].sort().map((name) => new Option(name, name)));
for (const id of ["search", "relation", "holding"]) {
  byId(id).addEventListener("input", () => {
    view.limit = PAGE;
    drawTable();
  });
}
byId("findings")?.addEventListener("click", () => byId("holding").checked || byId("holding").click());
byId("more").addEventListener("click", () => {
  const firstNew = view.limit;
  view.limit *= 4;
  drawTable();
  byId("table").tBodies[0].rows[firstNew].querySelector("a").focus();
});
drawTable();
