// Keeps #live current. The socket says only that something changed; the page then refetches its own view.
// At a table it also brings the players' reactions, which change nothing.

const SILENCE_MS = 25000;
const region = () => document.getElementById("live");
const shownSeq = () => Number(region().dataset.seq ?? 0);
// An embed does without a socket when the server is busy. It asks again this often, and warns only if that fails.
const embedsPause = () => Number(region().dataset.retry ?? 0);
const offline = document.getElementById("offline");

let socket, socketPath, silenceTimer, refreshTimer;
let failures = 0;
let requests = 0;
let stale = false;
let wantedSeq = 0;
let notBefore = 0;

function refreshIfNeeded() {
  if (requests || !(stale || wantedSeq > shownSeq())) return;
  clearTimeout(refreshTimer);
  if (Date.now() < notBefore) {
    refreshTimer = setTimeout(refreshIfNeeded, notBefore - Date.now());
    return;
  }
  stale = false;
  wantedSeq = 0;
  notBefore = Date.now() + Number(region().dataset.pace ?? 0);
  htmx.trigger(region(), "refresh");
}

function refresh() {
  stale = true;
  refreshIfNeeded();
}

function connect() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  clearTimeout(silenceTimer);
  socketPath = region().dataset.socket;
  if (!socketPath) return;
  socket = new WebSocket(location.origin.replace("http", "ws") + socketPath);
  expectNews(embedsPause() || 5000);
  socket.onopen = () => {
    failures = 0;
    offline.hidden = true;
    expectNews(SILENCE_MS);
    refresh();
  };
  socket.onmessage = ({ data }) => {
    expectNews(SILENCE_MS);
    if (data === "alive") return;
    if (data.startsWith("reaction:")) return void document.dispatchEvent(new CustomEvent("reaction", { detail: data }));
    const [, seq] = data.split(" ");
    if (!seq) return refresh();
    wantedSeq = Math.max(wantedSeq, Number(seq));
    refreshIfNeeded();
  };
  socket.onclose = () => expectNews(Math.min(250 * 2 ** failures++, embedsPause() || 3000) * (0.5 + Math.random()));
}

function expectNews(within) {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(() => {
    if (!embedsPause()) offline.hidden = false;
    // A server with no room for another socket still answers requests, and so does a proxy that leaves one hanging.
    if (failures > 2 || (embedsPause() && socket.readyState === WebSocket.CONNECTING)) refresh();
    connect();
  }, within);
}

function track({ detail: { xhr, target, requestConfig } }) {
  if (target.id !== "live") return;
  const reading = requestConfig.verb === "get";
  requests++;
  xhr.addEventListener("loadend", () => {
    requests--;
    // The page is no longer this visitor's to see. Loaded whole, it says why and offers to sign in.
    if (reading && [403, 404].includes(xhr.status)) return location.reload();
    if (xhr.status !== 200) stale = true;
    if (!xhr.status || xhr.status >= (reading ? 400 : 500)) notBefore = Date.now() + (embedsPause() / 3 || 1000);
    if (embedsPause()) offline.hidden = xhr.status === 200;
    else offline.hidden = xhr.status !== 0 && (!socketPath || socket.readyState <= WebSocket.OPEN);
    if (region().dataset.socket !== socketPath) connect();
    setTimeout(refreshIfNeeded);
  });
}

function dropIfOlder({ detail }) {
  const seq = detail.xhr.getResponseHeader("Trickbook-Seq");
  if (seq && Number(seq) < shownSeq()) detail.shouldSwap = false;
}

function wake() {
  if (document.hidden) return;
  const open = socket?.readyState === WebSocket.OPEN;
  if (open || embedsPause()) refresh();
  if (!open) connect();
}

// htmx starts on DOMContentLoaded, which follows the modules.
document.addEventListener("DOMContentLoaded", () => {
  if (!region()) return;
  document.addEventListener("htmx:beforeSend", track);
  document.addEventListener("htmx:beforeSwap", dropIfOlder);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => (offline.hidden = !socketPath));
  if (region().dataset.every) setInterval(wake, region().dataset.every * 1000);
  connect();
});
