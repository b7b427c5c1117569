// What the page's scripts share. Users' text reaches the page only as text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A column is a list, or codes into a list of distinct values.
const cell = (column, at) => (column.codes ? column.values[column.codes[at]] : column[at]);
const record = (columns, at) =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, cell(column, at)]));

const rows = data.rows.t.map((_, at) => ({ at, ...record(data.rows, at) }));
const manyGroups = "group" in data.rows;

const orBlank = (format) => (value) => (value === null ? "–" : format(value).replace(/^-/, "−"));
const count = orBlank((value) => value.toLocaleString("en-US"));
const fixed = orBlank((value) => value.toFixed(2));
// Effects all get the decimals that show a typical interval's width to two or three digits.
const widths = rows.map((row) => row.ci_high - row.ci_low).filter(Boolean).sort((a, b) => a - b);
const decimals = Math.min(20, Math.max(0, Math.ceil(1.3 - Math.log10(widths[widths.length >> 1] ?? 1))));
const effectFormat = new Intl.NumberFormat("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
const rounded = orBlank(effectFormat.format);
const percent = orBlank((value) => (value > 0 && value < 0.0005 ? "< 0.1%" : `${(100 * value).toFixed(1)}%`));
// A q of 0.0496 passes the level, and must not read as 0.050.
const chance = orBlank((value) =>
  value < 0.001 ? value.toExponential(1) : value.toFixed(3) === "0.050" ? String(value) : value.toFixed(3),
);
const interval = (row) => (row.t === null ? "–" : `${rounded(row.ci_low)} to ${rounded(row.ci_high)}`);
const sideOf = (row) => (row.t > 0 ? "high" : "low");
const rowAt = (address) => rows[/^#row-(\d+)$/.exec(address)?.[1]];
const linkedRow = (link) => rowAt(link?.getAttribute("href"));
