// The dialog that a term opens: what its figures say, and its sentences from each side.

const MOST_WORDINGS = 6;

function examplesOf(row, high) {
  const isPooled = !row.stratum || row.stratum === data.change;
  const found = ofTerm(exampleColumns, row.number).filter(
    (example) =>
      (data.high === null || (example.side === (row.group || data.high)) === high) &&
      (isPooled || example.stratum === row.stratum),
  );
  // Each side and stratum was sampled apart, so an author may have a sentence in several.
  const seen = new Map();
  for (const example of found) {
    example.repeat = example.author ? (seen.get(example.author) ?? 0) : 0;
    seen.set(example.author, example.repeat + 1);
  }
  const hasEveryAuthor = seen.size >= row[`n_authors${sideKey(high)}`];
  const kept = found.filter((example) => hasEveryAuthor || !example.repeat);
  return kept.sort((a, b) => a.repeat - b.repeat).slice(0, data.per_side);
}

const sideKey = (high) => (data.high === null ? "" : high ? "_high" : "_low");

function exampleItem(row, example, position) {
  const facts = [
    example.author,
    row.group && example.side,
    row.stratum === data.change && example.stratum,
    example.value && `${data.field} ${example.value}`,
    example.mood !== "assertion" && example.mood,
    example.via === "pronoun" && "by pronoun",
    `id\u00a0${example.doc_id}`,
  ];
  const pattern = make("code", { title: "The pattern that found it" }, example.pattern);
  const source = make("p", { className: "quiet" }, pattern, " ", facts.filter(Boolean).join(" · "));
  const hasTree = bounds[example.at] < bounds[example.at + 1];
  return make("li", {}, sentence(example), source, hasTree ? treeToggle(example, !position) : "");
}

function sideColumn(row, high) {
  const name = (high && row.group) || data.sides[Number(high)];
  const range = data.ranges[Number(high)];
  const examples = examplesOf(row, high);
  const total = row[`n_docs${sideKey(high)}`];
  const shown = new Set(examples.map((example) => example.doc_id)).size;
  let extent = total ? `In ${count(total, "document")}.` : "Not used on this side.";
  if (shown < total) {
    extent += shown
      ? ` Here is a sample from ${shown} of them, with each author once before any twice.`
      : " This file had no room for them: see the relations table.";
  }
  return make(
    "section",
    { className: high ? "high" : "low" },
    make("h3", {}, name, range && make("small", {}, ` ${range}`)),
    make("p", { className: "quiet extent" }, extent),
    make("ol", {}, ...examples.map((example, position) => exampleItem(row, example, position))),
  );
}

// What the dialog says above the sentences, by its heading.
function remarks(row) {
  const commonest = (columns, show) =>
    ofTerm(columns, row.number)
      .slice(0, MOST_WORDINGS)
      .map(({ text, n }) => `${show(text)}\u00a0(${n.toLocaleString("en-US")})`)
      .join(", ");
  const siblings = rows.filter((other) => other.number === row.number && other.group === row.group);
  const strata = [...data.strata, data.change].flatMap((name) => siblings.filter((other) => other.stratum === name));
  const stratum = (other) => (other.stratum === data.change ? "the test of change" : `${other.stratum}: ${other.gap}`);
  const failed = row.fragile ? row.fragile.split(", ").map((check) => data.checks[check]) : [];
  const overall = row.group || row.stratum ? ", in all documents" : "";
  return {
    Fragile: [failed.join(" ")],
    "The gap": strata.flatMap((other, at) => [at ? " · " : "", termLink(other, stratum(other))]),
    [`Worded as${overall}`]: [commonest(data.wordings.phrase, quoted)],
    [`With whom or what${overall}`]: [commonest(data.wordings.argument, String)],
  };
}

function showEvidence(row) {
  const context = [row.relation, row.target, row.group, row.stratum].filter(Boolean).join(" · ");
  byId("evidence-title").replaceChildren(row.label, " ", make("small", {}, context));
  byId("evidence-claim").textContent = row.claim;
  const said = Object.entries(remarks(row)).filter(([, parts]) => parts.some(Boolean));
  byId("evidence-remarks").replaceChildren(
    ...said.flatMap(([name, parts]) => [make("dt", {}, name), make("dd", {}, ...parts)]),
  );
  for (const figure of byId("evidence").querySelectorAll("[data-key]")) {
    figure.textContent = cell(data.texts[figure.dataset.key], row.at) || "–";
  }
  const sides = data.high === null ? [true] : [false, true];
  byId("evidence-sides").replaceChildren(...sides.map((high) => sideColumn(row, high)));
  if (!byId("evidence").open) byId("evidence").showModal();
  byId("evidence").scrollTop = 0;
}
