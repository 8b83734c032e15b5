// Opens a bracket that is larger than its box at the match that matters now. A live update then leaves it where it is.

function open() {
  for (const bracket of document.querySelectorAll(".bracket")) {
    const parts = [bracket, bracket.querySelector(".titles"), bracket.querySelector(".opens-here")];
    const [box, titles, card] = parts.map((each) => each.getBoundingClientRect());
    const inView = card.left >= box.left && card.right <= box.right;
    bracket.scrollBy(inView ? 0 : (card.left + card.right - box.left - box.right) / 2, card.top - box.top - titles.height - 8);
  }
}

open();
// The font decides how high the cards are.
document.fonts.ready.then(open);
