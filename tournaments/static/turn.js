// Tells a player that it is their turn, and plays a forced card for those who wish it.

const FORCED_MS = 600;
const title = document.title;
const wishes = (name) => document.documentElement.classList.contains(name);
let audio, forcedTimer;
let mine = true;

// Locking an iPhone leaves the sound "interrupted" or "suspended", and it does not come back by itself.
function resumeSound() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

// Browsers allow sound and vibration only once the page has been touched.
function allowSound({ isTrusted }) {
  if (!isTrusted) return;
  if (!audio || audio.state === "closed") audio = new AudioContext();
  resumeSound();
}

function chime() {
  if (!audio) return;
  navigator.vibrate?.(60);
  if (audio.state === "running") return playTone();
  // Resuming may have to wait for a touch, and by then the tone would be no news.
  const until = Date.now() + 1000;
  audio.resume().then(() => Date.now() < until && playTone(), () => {});
}

function playTone() {
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.12 });
  volume.gain.setTargetAtTime(0, audio.currentTime + 0.05, 0.04);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}

function forcedCard() {
  const cards = document.querySelectorAll(".hand.playing button:enabled");
  return wishes("forced") && cards.length === 1 ? cards[0] : null;
}

function look() {
  const before = mine;
  mine = Boolean(document.querySelector("#status.mine"));
  document.title = mine ? _("● Your turn · {title}", { title }) : title;
  if (mine && !before && !wishes("silent") && !forcedCard()) chime();
  clearTimeout(forcedTimer);
  forcedTimer = setTimeout(() => forcedCard()?.click(), FORCED_MS);
}

for (const type of ["click", "keydown"]) document.addEventListener(type, allowSound);
document.addEventListener("visibilitychange", () => document.hidden || resumeSound());
document.addEventListener("htmx:afterSwap", look);
document.addEventListener("change", look);
look();
