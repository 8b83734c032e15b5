// Tells a player that it is their turn, and plays a forced card for those who wish it.

const FORCED_MS = 600;
const title = document.title;
const wishes = (name) => document.documentElement.classList.contains(name);
let audio, forcedTimer;
let mine = true;

function chime() {
  if (!audio) return;
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.12 });
  volume.gain.setTargetAtTime(0, audio.currentTime + 0.05, 0.04);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
  navigator.vibrate?.(60);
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

// Browsers allow sound and vibration only once the page has been touched.
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, ({ isTrusted }) => isTrusted && (audio ??= new AudioContext()));
}
document.addEventListener("htmx:afterSwap", look);
document.addEventListener("change", look);
look();
