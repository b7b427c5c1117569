// Tooltips on the plots, and saving one as a file.

const PNG_WIDTH = 1800;

for (const link of document.querySelectorAll("figure a")) {
  link.setAttribute("href", link.getAttribute("xlink:href"));
  link.removeAttribute("target");
  const row = linkedRow(link);
  const title = document.createElementNS(link.namespaceURI, "title");
  title.textContent = `${row.label}: t = ${fixed(row.t)}, q = ${chance(row.q)}, ${count(row.n_authors)} authors`;
  link.append(title);
  // The keyboard visits labels; hundreds of points would be a trap, and the table has them all.
  if (!link.querySelector("text")) link.setAttribute("tabindex", "-1");
}

function svgAddress(svg) {
  const copy = svg.cloneNode(true);
  for (const title of copy.querySelectorAll("title")) title.remove();
  for (const link of copy.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  const source = new XMLSerializer().serializeToString(copy);
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(source)}`;
}

async function pngAddress(svg) {
  const image = make("img", { src: svgAddress(svg) });
  await image.decode();
  const { width, height } = svg.viewBox.baseVal;
  const canvas = make("canvas", { width: PNG_WIDTH, height: (PNG_WIDTH * height) / width });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

for (const button of document.querySelectorAll("button[data-save]")) {
  button.addEventListener("click", async () => {
    const figure = button.closest("figure");
    const ending = button.dataset.save;
    const href = await { svg: svgAddress, png: pngAddress }[ending](figure.querySelector("svg"));
    make("a", { href, download: `${figure.dataset.name}.${ending}` }).click();
  });
}
