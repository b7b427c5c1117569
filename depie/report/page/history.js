// The page follows the browser's history: the address names the open term, and the entry's state
// holds the table's view. Every control changes the history, and then the page follows.

const dialog = byId("evidence");
// In full, since a page that is embedded in another would resolve "#term" against that one.
const address = (hash) => location.href.split("#")[0] + hash;
let view;

function follow() {
  const wanted = history.state?.view ?? view ?? FIRST_VIEW;
  history.replaceState({ ...history.state, view: wanted }, "");
  if (JSON.stringify(wanted) !== JSON.stringify(view)) drawTable((view = wanted));
  const row = rowsByLink.get(location.hash);
  if (row) showEvidence(row);
  else dialog.close();
}

function changeView(changes) {
  view = { ...view, ...changes };
  history.replaceState({ ...history.state, view }, "");
  drawTable(view);
}

const filterBy = (changes) => changeView({ ...changes, limit: PAGE });
byId("search").addEventListener("input", ({ target }) => filterBy({ search: target.value }));
byId("relation").addEventListener("change", ({ target }) => filterBy({ relation: target.value }));
byId("findings-only").addEventListener("change", ({ target }) => filterBy({ findingsOnly: target.checked }));
byId("findings")?.addEventListener("click", () => filterBy({ findingsOnly: true }));
for (const heading of headings) {
  const { key } = heading.dataset;
  const descends = () => (view.sort === key ? !view.descending : key in data.ranks && key !== "q");
  heading.querySelector("button").addEventListener("click", () => changeView({ sort: key, descending: descends() }));
}
byId("more").addEventListener("click", () => {
  const firstNew = view.limit;
  changeView({ limit: 4 * firstNew });
  byId("table").tBodies[0].rows[firstNew].querySelector("a").focus();
});

document.addEventListener("click", (event) => {
  // Any number in the table opens its row, unless the reader is selecting it to copy.
  const tableRow = getSelection().isCollapsed && event.target.closest("#table tbody tr");
  const link = event.target.closest("a") ?? (tableRow ? tableRow.querySelector("a") : null);
  const row = linkedRow(link);
  if (!row || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (dialog.open) {
    history.replaceState(history.state, "", address(row.link));
  } else {
    link.focus({ preventScroll: true }); // where the keyboard comes back to
    history.pushState({ view, returns: true }, "", address(row.link));
  }
  follow();
});

// A term that was reached by its own address has no entry of this page to go back to.
dialog.addEventListener("close", () => {
  if (dialog.open || !rowsByLink.has(location.hash)) return;
  if (history.state.returns) history.back();
  else history.replaceState(history.state, "", address(""));
});

// A selection that is dragged past the dialog's edge also ends in a click on the backdrop.
let pressedOutside = false;
function isOutside({ clientX: x, clientY: y, target }) {
  const box = dialog.getBoundingClientRect();
  return target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
}
dialog.addEventListener("pointerdown", (event) => (pressedOutside = isOutside(event)));
dialog.addEventListener("click", (event) => pressedOutside && isOutside(event) && dialog.close());

// Paper has no buttons, so all that they hide is printed.
const openedForPrint = [];
addEventListener("beforeprint", () => {
  if (!dialog.open) drawTable({ ...view, limit: Infinity });
  openedForPrint.push(...document.querySelectorAll("details:not(.tree, [open])"));
  for (const details of openedForPrint) details.open = true;
});
addEventListener("afterprint", () => {
  if (!dialog.open) drawTable(view);
  for (const details of openedForPrint.splice(0)) details.open = false;
});

addEventListener("popstate", follow);
follow();
