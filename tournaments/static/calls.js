// Calls a signed-in player to their table, and where a move clock is running, takes them there.
// The home page's calls are part of #live. Any other page has #table-call, with a socket of its own.

const SILENCE_MS = 25000;
// Refetching waits for a random part of this, so that a whole hall does not ask at once. Someone at a table can wait.
const SPREAD_MS = { idle: 700, busy: 10000 };
const region = () => document.getElementById("table-call");
const calls = () => [...document.querySelectorAll("[data-call]")];

// Only a call that arrives on an open page moves the player, who can then go back and look at other things.
const heard = new Set(calls().map((call) => call.dataset.call));
let socket, socketPath, silenceTimer, refreshTimer;
let typed = false;
let onTurn = true;
let mark = "";
let latest = 0;

function answer() {
  const fresh = calls().filter((call) => !heard.has(call.dataset.call));
  for (const call of fresh) heard.add(call.dataset.call);
  // Only a replay's strip says whose turn it is.
  const wasOnTurn = onTurn;
  onTurn = Boolean(region()?.querySelector("[data-turn]"));
  const title = document.title.replace(mark, "");
  mark = onTurn ? _("● Your turn · {title}", { title: "" }) : calls().length ? `${_("● Your table is ready")} · ` : "";
  document.title = mark + title;
  const news = fresh.length || (onTurn && !wasOnTurn);
  // "called" keeps a page that was left open from taking the seat of a player with several devices.
  const urgent = fresh.find((call) => "follow" in call.dataset);
  if (urgent && !typed && !document.body.matches(".projector")) location.assign(`${urgent.href}?called`);
  else if (news && navigator.userActivation?.hasBeenActive && localStorage.silent !== "on") navigator.vibrate?.(200);
}

async function refresh() {
  clearTimeout(refreshTimer);
  refreshTimer = undefined;
  const mine = ++latest;
  const text = await fetch(region().dataset.url, { signal: timeLimit(10) })
    .then((reply) => reply.ok && reply.text())
    .catch(() => false);
  if (mine !== latest) return;
  if (!text) return void (refreshTimer ??= setTimeout(refresh, 3000));
  Idiomorph.morph(region(), text.trim());
  if (region().dataset.socket !== socketPath) connect();
  answer();
}

function refreshSoon() {
  refreshTimer ??= setTimeout(refresh, Math.random() * SPREAD_MS["busy" in region().dataset ? "busy" : "idle"]);
}

function reconnectIn(delay) {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(connect, delay);
}

function connect() {
  if (socket) socket.onclose = null;
  socket?.close();
  clearTimeout(silenceTimer);
  socketPath = region().dataset.socket;
  if (!socketPath) return;
  socket = new WebSocket(location.origin.replace("http", "ws") + socketPath);
  reconnectIn(SILENCE_MS);
  socket.onopen = refreshSoon;
  socket.onmessage = ({ data }) => {
    reconnectIn(SILENCE_MS);
    if (data !== "alive") refreshSoon();
  };
  // Where no socket can be had, this amounts to polling.
  socket.onclose = () => {
    reconnectIn(2000 + Math.random() * 2000);
    refreshSoon();
  };
}

// Leaving would lose what has been typed into a form.
document.addEventListener("input", ({ target, inputType }) => (typed ||= Boolean(inputType) && target.form?.method === "post"));
document.addEventListener("htmx:afterSettle", answer);
answer();

if (region()) {
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("online", refresh);
  if (region().dataset.socket) connect();
  else refresh();
}
