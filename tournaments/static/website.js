// Copies the embed's code, or the table. A copy event works on plain http too, and can offer both HTML and plain text.

// A spreadsheet would take such a name for a formula.
const asText = (cell) => cell.textContent.trim().replace(/^[=+@-]/, "'$&");

function plainText(source) {
  const lines = [...source.querySelectorAll("h2, h3, p, tr")];
  return lines.map((line) => [...(line.cells ?? [line])].map(asText).join("\t")).join("\n");
}

document.addEventListener("click", ({ target }) => {
  const source = document.getElementById(target.dataset.copyFrom);
  if (!source) return;
  const write = (event) => {
    event.preventDefault();
    const formatted = source.childElementCount > 0;
    event.clipboardData.setData("text/plain", formatted ? plainText(source) : source.textContent);
    if (formatted) event.clipboardData.setData("text/html", source.innerHTML);
    const label = (target.dataset.label ??= target.textContent);
    target.textContent = _("Copied");
    setTimeout(() => (target.textContent = label), 2000);
  };
  // Safari copies only while something is selected.
  getSelection().selectAllChildren(document.getElementById("snippet"));
  document.addEventListener("copy", write);
  document.execCommand("copy");
  document.removeEventListener("copy", write);
  getSelection().removeAllRanges();
});
