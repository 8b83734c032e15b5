// The desk's pages.

// Shows an element marked data-shown-by only while some input that matches that selector is ticked.
function showOrHide() {
  for (const element of document.querySelectorAll("[data-shown-by]")) element.hidden = !document.querySelector(`${element.dataset.shownBy}:checked`);
}

document.addEventListener("change", showOrHide);
document.addEventListener("htmx:afterSwap", showOrHide);
addEventListener("pageshow", showOrHide);
showOrHide();

// Marks what only the corrected deal says, and what only the one on the sheet does.
const sense = (part) => [part.parentElement.rowIndex, part.closest("table")?.rows[0].cells[part.cellIndex]?.textContent, part.textContent].join();
const tallies = [...document.querySelectorAll("#tallies > *")].map((tally) => [...tally.querySelectorAll("h3 > span, h3 ~ :is(p, small), td")]);
if (tallies.length === 2) {
  const senses = tallies.map((parts) => parts.map(sense));
  tallies.forEach((parts, side) => parts.forEach((part) => part.classList.toggle("changed", !senses[1 - side].includes(sense(part)))));
}
