// Shows an element marked data-shown-by only while some input that matches that selector is ticked.

function showOrHide() {
  for (const element of document.querySelectorAll("[data-shown-by]")) element.hidden = !document.querySelector(`${element.dataset.shownBy}:checked`);
}

document.addEventListener("change", showOrHide);
document.addEventListener("htmx:afterSwap", showOrHide);
addEventListener("pageshow", showOrHide);
showOrHide();
