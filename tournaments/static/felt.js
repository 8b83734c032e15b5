// Tells the style sheets how much room the felt has, so that its cards can fill it.

const root = document.documentElement;
// Heights in lines of text, below which the plates give up their card backs, and then all that they can.
const LOW = 23;
const LOWEST = 15;

function measure() {
  const centre = document.getElementById("centre");
  if (!centre) return;
  const lines = centre.closest(".felt").clientHeight / parseFloat(getComputedStyle(root).fontSize);
  root.classList.toggle("low-felt", lines < LOW);
  root.classList.toggle("lowest-felt", lines < LOWEST);
  // On the root, where a refresh leaves them alone.
  root.style.setProperty("--across", `${centre.clientWidth}px`);
  root.style.setProperty("--tall", `${centre.clientHeight}px`);
}

// The plates' height follows from the font, and the felt's from whatever else is on the page.
const observer = new ResizeObserver(() => requestAnimationFrame(measure));

function watch() {
  observer.disconnect();
  for (const each of document.querySelectorAll("#centre, .felt")) observer.observe(each);
  measure();
}

document.addEventListener("htmx:afterSwap", watch);
watch();
