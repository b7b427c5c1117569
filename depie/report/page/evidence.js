// The dialog that a term opens: its figures, and its sentences from each side with their trees.

const { words, bounds, ...exampleColumns } = data.examples;

function examplesOf(row, high) {
  const side = manyGroups ? row.group : data.sides[1];
  const found = [];
  exampleColumns.number.forEach((number, at) => {
    if (number === row.number && (cell(exampleColumns.side, at) === side) === high) {
      found.push({ at, ...record(exampleColumns, at) });
    }
  });
  return found;
}

// Which of the example's two spans, if either, overlaps the characters start:end.
function roleOf(example, start, end) {
  return ["term", "target"].find((role) => start < example[role][1] && example[role][0] < end);
}

// Twitter and Reddit write these three characters as entities.
const decoded = (text) => text.replace(/&(amp|lt|gt);/g, (_, name) => ({ amp: "&", lt: "<", gt: ">" })[name]);

function piece(example, start, end) {
  const plain = decoded(Array.from(example.text).slice(start, end).join("")); // offsets count code points
  const role = roleOf(example, start, end);
  return role ? make("mark", { className: `is-${role}` }, plain) : plain;
}

function sentence(example) {
  const offsets = [0, ...example.target, ...example.term, Infinity].filter((at) => at >= 0);
  const cuts = [...new Set(offsets)].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, at) => piece(example, cuts[at], end));
  const before = example.before && make("span", { className: "before" }, decoded(example.before));
  return make("p", { className: "sentence", dir: "auto" }, before, ...pieces);
}

// The words whose arcs join the target to the term.
function pathWords(tokens) {
  const [up, down] = ["target", "term"].map((role) => {
    const chain = [];
    let at = tokens.findIndex((token) => token.role === role && tokens[token.head]?.role !== role);
    for (; at >= 0 && chain.length <= tokens.length; at = tokens[at].head) chain.push(at);
    return chain;
  });
  if (!up.length || !down.length) return [];
  return [...up, ...down].filter((at) => up.includes(at) !== down.includes(at));
}

// tree.css does the layout.
function tree(example) {
  const tokens = [];
  for (let at = bounds[example.at]; at < bounds[example.at + 1]; at++) {
    const word = record(words, at);
    const end = word.start + word.length;
    tokens.push({ ...word, end, role: roleOf(example, word.start, end) });
  }
  const path = pathWords(tokens);
  const grid = make("div", {});
  grid.style.gridTemplateColumns = `repeat(${2 * tokens.length}, auto)`;
  for (const { start, end, head, upos } of tokens) {
    const className = head < 0 ? "word root" : "word";
    grid.append(make("div", { className }, piece(example, start, end), make("small", {}, upos)));
  }
  const arcs = tokens.map((token, at) => ({ ...token, at })).filter((arc) => arc.head >= 0);
  arcs.sort((a, b) => Math.abs(a.head - a.at) - Math.abs(b.head - b.at));
  for (const { at, head, deprel } of arcs) {
    const arc = make("div", { className: "arc" }, make("span", {}, deprel));
    arc.classList.add(at < head ? "leftward" : "rightward");
    arc.classList.toggle("path", path.includes(at));
    arc.style.gridColumn = `${2 * Math.min(at, head) + 2} / ${2 * Math.max(at, head) + 2}`;
    grid.append(arc);
  }
  return make("div", { className: "depie-tree", tabIndex: 0, role: "group", ariaLabel: "Dependency tree" }, grid);
}

function treeToggle(example, open) {
  const details = make("details", { open }, make("summary", {}, "Dependency tree"));
  const draw = () => {
    const drawn = details.appendChild(tree(example));
    const marks = [...drawn.querySelectorAll("mark")].map((mark) => mark.getBoundingClientRect().x);
    const middle = (Math.min(...marks) + Math.max(...marks)) / 2 + 20;
    if (marks.length) drawn.scrollLeft = middle - drawn.getBoundingClientRect().x - drawn.clientWidth / 2;
  };
  details.addEventListener("toggle", draw, { once: true });
  return details;
}

function exampleItem(example, position) {
  const facts = [
    example.author,
    manyGroups && example.side,
    example.value && `${data.field} ${example.value}`,
    example.mood !== "assertion" && example.mood,
    example.via === "pronoun" && "by pronoun",
    `id\u00a0${example.doc_id}`,
  ];
  const pattern = make("code", { title: "The pattern that fired" }, example.pattern);
  const source = make("p", { className: "quiet" }, pattern, " ", facts.filter(Boolean).join(" · "));
  const hasTree = bounds[example.at] < bounds[example.at + 1];
  return make("li", {}, sentence(example), source, hasTree ? treeToggle(example, !position) : "");
}

function sideColumn(row, side) {
  const high = side === "high";
  const name = manyGroups ? (high ? row.group : "the rest") : data.sides[Number(high)];
  const range = data.ranges[Number(high)];
  const examples = examplesOf(row, high);
  const total = row[`n_${side}`];
  let extent = `${count(total)} extraction${total === 1 ? "" : "s"}`;
  if (examples.length < total) {
    extent = examples.length
      ? `a sample of ${examples.length} from ${extent}`
      : `${extent}, for which this file had no room: see the relations table`;
  }
  const use = `${percent(row[`rate_${side}`])} of authors, in ${percent(row[`doc_rate_${side}`])} of documents`;
  const summary = total ? `Used by ${use} · ${extent}` : "Not used on this side.";
  return make(
    "section",
    { className: side },
    make("h3", {}, name, range && make("small", {}, ` ${range}`)),
    make("p", { className: "quiet extent" }, summary),
    make("ol", {}, ...examples.map(exampleItem)),
  );
}

function showEvidence(row) {
  const context = `${row.relation} · ${row.target}`;
  byId("evidence-title").replaceChildren(row.label, " ", make("small", {}, context));
  const [average, shown] = data.ranges[0]
    ? [`mean ${data.field}`, rounded]
    : [`share from ${manyGroups ? row.group : data.sides[1]}`, percent];
  const figures = {
    leans: row.leans || "unclear (q ≥ 0.05)",
    t: fixed(row.t),
    df: count(row.df && Math.round(row.df)),
    p: chance(row.p),
    q: chance(row.q),
    [average]: shown(row.mean) + (row.t === null ? "" : `, expected ${shown(row.baseline)}`),
    "effect (95% interval)": `${rounded(row.effect)} (${interval(row)})`,
    authors: count(row.n_authors),
    documents: count(row.n_docs),
    "distinct wordings": `${count(row.n_wordings)} in ${count(row.n_low + row.n_high)} extractions`,
    "top author’s share": percent(row.top_author_share),
    "paper’s t": row.t_paper === null ? `none: one ${data.field} only` : fixed(row.t_paper),
    ...(row.t === null && { leans: "–", "no t, because": row.reason }),
  };
  const figure = ([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value));
  byId("evidence-figures").replaceChildren(...Object.entries(figures).map(figure));
  byId("evidence-sides").replaceChildren(sideColumn(row, "low"), sideColumn(row, "high"));
  byId("evidence").showModal();
  byId("evidence").scrollTop = 0;
}

document.addEventListener("click", (event) => {
  // Any number in the table opens its row, unless the reader is selecting it to copy.
  const tableRow = getSelection().isCollapsed && event.target.closest("#table tbody tr");
  const link = event.target.closest("a") ?? (tableRow ? tableRow.querySelector("a") : null);
  if (linkedRow(link)) {
    event.preventDefault();
    link.focus({ preventScroll: true }); // where the keyboard comes back to
    showEvidence(linkedRow(link));
  } else if (event.target === byId("evidence")) {
    byId("evidence").close(); // the backdrop
  }
});

// A term's link also works in a new tab, or when sent along with the file.
const showAddressed = () => rowAt(location.hash) && showEvidence(rowAt(location.hash));
addEventListener("hashchange", showAddressed);
showAddressed();
