// Copies the embed's code, or the table.

// A spreadsheet would take such a name for a formula.
const asText = (cell) => cell.textContent.trim().replace(/^[=+@-]/, "'$&");

function plainText(source) {
  const lines = [...source.querySelectorAll("h2, h3, p, tr")];
  return lines.map((line) => [...(line.cells ?? [line])].map(asText).join("\t")).join("\n");
}

document.addEventListener("click", async ({ target }) => {
  const source = document.getElementById(target.dataset.copyFrom);
  if (!source) return;
  const content = source.childElementCount ? [plainText(source), source.innerHTML] : [source.textContent];
  if (!(await copyToClipboard(target, ...content))) return;
  const label = (target.dataset.label ??= target.textContent);
  target.textContent = _("Copied");
  setTimeout(() => (target.textContent = label), 2000);
});
