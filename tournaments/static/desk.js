// The desk's pages.

// Shows an element marked data-shown-by only while some input that matches that selector is ticked.
function showOrHide() {
  for (const element of document.querySelectorAll("[data-shown-by]")) element.hidden = !document.querySelector(`${element.dataset.shownBy}:checked`);
}

document.addEventListener("change", showOrHide);
document.addEventListener("htmx:afterSwap", showOrHide);
addEventListener("pageshow", showOrHide);
showOrHide();

// Marks where a corrected deal differs from the one on the sheet.
const [before, after] = [...document.querySelectorAll("#tallies > *")].map((tally) => [...tally.querySelectorAll("h3 ~ *:not(table), td")]);
after?.forEach((part, index) => part.classList.toggle("changed", part.textContent !== before[index]?.textContent));
