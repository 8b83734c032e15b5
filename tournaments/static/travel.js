// Cards travel from hand to trick to taker, and the player's own sets off before the server has answered.
// It knows no rules: the page says whose each card was (data-from), and who took a trick (data-to).

const FLIGHT_MS = 240;
// How long a full trick lies to be seen, and the least that it gets when play has already gone on.
const LOOK_MS = 900;
const GLANCE_MS = 400;
const GATHER_MS = 320;
// After this long with no answer, the status line stops saying that it is the player's turn.
const SLOW_MS = 700;

const still = matchMedia("(prefers-reduced-motion: reduce)");
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const boxOf = (element) => element.getBoundingClientRect();
const plateOf = (seat) => boxOf(document.querySelector(`#seat-${seat} .face`));
const nameOf = (holder) => holder.querySelector(".card").getAttribute("aria-label");
const say = (text) => document.querySelector("#status .says")?.replaceChildren(text);
const keyOf = (holder) => `${holder.parentElement.id} ${nameOf(holder)}`;

// The cards on the felt at the last look. Those that were there when the page opened do not travel.
let seen = new Set(all("[data-from]").map(keyOf));
// Where the player's own cards lay before a refresh, in case the bot has played one for them.
let held = new Map();
// By the element of each full trick: its way to the taker, and when it sets off.
const gatherings = new Map();
// The move that has been sent and not yet seen on the table: { seq, deal, lost }, and for a card { code, name, copy }.
let sent;

// The transform that puts `element` on `box`.
function onto(element, box, scale) {
  const own = boxOf(element);
  const x = box.left + box.width / 2 - own.left - own.width / 2, y = box.top + box.height / 2 - own.top - own.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale ?? box.width / own.width})`;
}

function fly(element, from, delay = 0) {
  if (still.matches || document.hidden) return;
  const start = onto(element, from);
  const frames = [{ transform: start, opacity: delay ? 0 : 1 }, { opacity: 1, offset: 0.1 }, { transform: "none", opacity: 1 }];
  element.animate(frames, { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" });
}

// Sends a trick to its taker after `wait`, unless it is already due to go sooner. Gives how long it will lie yet.
function gather(trick, wait) {
  const earlier = gatherings.get(trick), now = performance.now();
  if (earlier && earlier.leaves <= now + wait) return Math.max(earlier.leaves - now, 0);
  earlier?.way.cancel();
  const end = onto(trick, plateOf(trick.dataset.to), 0.2), duration = wait + GATHER_MS;
  const lying = { transform: "none", opacity: 1, visibility: "visible" };
  const frames = [lying, { ...lying, offset: wait / duration, easing: "ease-in" }, { transform: end, opacity: 0, visibility: "visible" }];
  gatherings.set(trick, { way: trick.animate(frames, { duration, fill: "forwards" }), leaves: now + wait });
  return wait;
}

function moveCards() {
  // A move that is taken back opens its trick again.
  for (const [trick, { way }] of gatherings) {
    if (trick.isConnected && trick.dataset.to) continue;
    way.cancel();
    gatherings.delete(trick);
  }
  const fresh = all("[data-from]").filter((holder) => !seen.has(keyOf(holder)));
  seen = new Set(all("[data-from]").map(keyOf));
  if (still.matches) return;
  // After a long silence there is too much to show, and the table simply is as it is.
  const news = fresh.length > all(".plate").length + 1 || document.hidden ? [] : fresh;
  let pause = 0;
  for (const group of all(".in-play, .layout")) {
    const arriving = news.filter((holder) => group.contains(holder));
    for (const holder of arriving) {
      const own = sent?.name === nameOf(holder);
      fly(holder, own ? boxOf(sent.copy) : held.get(nameOf(holder)) ?? plateOf(holder.dataset.from), own ? 0 : pause);
      if (!own) pause += FLIGHT_MS / 3;
    }
    if (!group.dataset.to) continue;
    const overtaken = group.matches(".gathered") && !document.querySelector(".recap");
    if (arriving.length) pause = gather(group, pause + FLIGHT_MS + (overtaken ? GLANCE_MS : LOOK_MS));
    else if (gatherings.has(group)) pause = gather(group, overtaken ? GLANCE_MS / 2 : Infinity);
    else if (group.matches(".won")) gather(group, LOOK_MS);
  }
  // The last deal's summary lies where its last trick does.
  if (pause) document.querySelector(".recap")?.animate([{ opacity: 0 }, { opacity: 0 }], pause + GATHER_MS);
}

// Lays a copy of the card where the server will draw it. Outside #live, it outlasts any refresh.
function placeCopy() {
  const { copy, code } = sent;
  const box = boxOf(document.querySelector(`[data-suit="${code[1]}"] > [data-rank="${code[0]}"]`) ?? byId("landing") ?? byId("centre"));
  copy.style.setProperty("--w", `${box.width}px`);
  Object.assign(copy.style, { left: `${box.left}px`, top: `${box.top}px` });
  byId(`hand-${code}`).dataset.sent = "";
}

function send(code) {
  const { seq, deal } = byId("live").dataset, button = byId(`hand-${code}`);
  sent = { seq, deal };
  if (!button) return;
  const copy = button.querySelector(".card").cloneNode(true);
  Object.assign(sent, { code, copy, name: nameOf(button) });
  copy.classList.add("sent");
  copy.setAttribute("aria-hidden", true);
  document.body.append(copy);
  placeCopy();
  fly(copy, boxOf(button.querySelector(".card")));
  for (const trick of gatherings.keys()) gather(trick, 0);
}

// The button of the card that was sent, unless that card has gone. A new deal may bring the same card again.
const unplayed = () => (byId("live").dataset.deal === sent.deal ? byId(`hand-${sent.code}`) : null);

// Ends the wait. A card that is still the player's goes back into the hand.
function settle() {
  const button = unplayed();
  if (button) {
    delete button.dataset.sent;
    fly(button.querySelector(".card"), boxOf(sent.copy));
  }
  sent.copy?.remove();
  sent = undefined;
}

function showUnknown() {
  sent.copy?.classList.add("unknown");
  say(_("Checking whether your move arrived…"));
}

// The table has been fetched since the reply was lost, so it shows what became of the move.
function findOut() {
  const unmoved = byId("live").dataset.seq === sent.seq;
  const text = unmoved ? _("Your move has not reached the table. Make it again.") : unplayed() && _("The table moved on before your card arrived.");
  document.dispatchEvent(new CustomEvent("toast", { detail: text }));
  settle();
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: { elt, parameters } } }) => {
  if (elt.id !== "moves") return;
  if (sent) settle();
  send(parameters.move);
  const move = sent;
  setTimeout(() => sent === move && !move.lost && say(_("Sending your move…")), SLOW_MS);
  xhr.addEventListener("loadend", () => {
    if (sent !== move) return;
    // Trickbook gives the reason for a refusal as plain text, which site.js shows. A proxy's error says nothing of the move.
    const answered = xhr.status && (xhr.status < 500 || xhr.getResponseHeader("Content-Type")?.startsWith("text/plain"));
    if (answered) return settle();
    // live.js now fetches the table until it gets it.
    sent.lost = true;
    showUnknown();
  });
});

// One card at a time, however often the hand is tapped. On the window, so that it comes before table.js lifts another.
addEventListener("click", (event) => {
  if (!sent?.copy || !event.target.closest("#moves button")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

document.addEventListener("htmx:beforeSwap", () => (held = new Map(all("#hand button").map((button) => [nameOf(button), boxOf(button.firstChild)]))));

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "live") return;
  moveCards();
  if (sent?.lost) findOut();
  else if (sent?.copy && unplayed()) placeCopy();
  else if (sent?.copy) settle();
});

addEventListener("resize", () => sent?.copy && placeCopy());
moveCards();
