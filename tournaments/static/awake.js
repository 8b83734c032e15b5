// Keeps the screen on while a game is being played or scored. Browsers allow it only over https and on localhost.

// A table that nobody touches and where nothing happens has been left, and its battery is worth saving.
const IDLE_MS = 30 * 60 * 1000;
let lock, idleTimer, shownSeq;
let asking = false;
let idle = false;

const wanted = () => !idle && !document.hidden && !("over" in document.getElementById("live").dataset);

async function update() {
  if (asking) return;
  if (!wanted()) return void lock?.release();
  if (lock && !lock.released) return;
  asking = true;
  // A phone that is saving power refuses, and Safari does until the page has been touched.
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  asking = false;
  if (!wanted()) lock?.release();
}

function stir() {
  idle = false;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => ((idle = true), update()), IDLE_MS);
  update();
}

function noticeMove() {
  const before = shownSeq;
  shownSeq = document.getElementById("live").dataset.seq;
  if (shownSeq === before) update();
  else stir();
}

if (navigator.wakeLock) {
  // The browser lets the lock go whenever the page is hidden.
  for (const type of ["visibilitychange", "click", "keydown"]) document.addEventListener(type, stir);
  document.addEventListener("htmx:afterSwap", noticeMove);
  noticeMove();
}
