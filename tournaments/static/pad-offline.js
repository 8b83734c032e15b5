// Lets a scorepad open again with no network, and asks before it is left where it might not.

// How long a copy from the browser's cache stays unseen, while the server is asked for something newer.
const CHECK_MS = 1500;

window.PadOffline = class {
  constructor(store) {
    this.store = store;
    this.path = store.url;
    document.addEventListener("htmx:afterRequest", (event) => this.refreshed(event.detail));
    document.addEventListener("click", (event) => event.target.closest("a[href]:not([download])") && this.ask(event, this.atRisk));
    // A form that cannot be sent ends on the browser's error page, even where the scorepad is kept.
    document.addEventListener("submit", (event) => event.target.matches("[hx-post]") || this.ask(event, this.offline), { capture: true });
    addEventListener("beforeunload", (event) => this.atRisk && !(Date.now() < this.agreedUntil) && event.preventDefault());
    // The service worker answers for the table's address too.
    if (location.pathname !== this.path) history.replaceState(null, "", this.path);
  }

  // The data to open with: the page's own, unless the page is a copy and this phone has heard something since.
  opening(state) {
    const sheet = Kept.sheet(this.path);
    if (!(sheet?.state.as_of >= state.as_of)) return state;
    this.old = sheet.state;
    Kept.change(this.path, { openedAt: Date.now() });
    for (const clock of document.querySelectorAll("[data-now]")) clock.dataset.now = sheet.state.as_of + Date.now() - sheet.heardAt;
    document.addEventListener("DOMContentLoaded", () => htmx.trigger("#live", "refresh"));
    // The service worker has asked the server already. The browser's cache does not ask.
    if (!navigator.serviceWorker?.controller) {
      document.body.classList.add("checking");
      setTimeout(() => this.show(), CHECK_MS);
    }
    return sheet.state;
  }

  show() {
    document.body.classList.remove("checking");
  }

  learn(state) {
    if (state === this.old) return;
    Kept.learn(this.path, state, { key: this.store.key, ...Kept.heading(document), openedAt: Date.now() });
  }

  // The page refreshes itself whole as soon as it has opened, and after every change. That is the copy to keep.
  async refreshed({ xhr, requestConfig: { verb, path } }) {
    if (verb !== "get" || path !== this.path) return;
    this.show();
    const header = (name) => xhr.getResponseHeader(name);
    this.refused = [403, 404].includes(xhr.status);
    if (this.refused) Kept.forget(this.path);
    else if (xhr.status === 200 && (await Kept.page(this.path, xhr.responseText, header))) this.stored = true;
  }

  get offline() {
    return !document.getElementById("offline").hidden || Boolean(this.store.failing && this.store.kept.queue.length);
  }

  get atRisk() {
    const reopens = navigator.serviceWorker?.controller && (this.stored || this.old) && Kept.sheet(this.path);
    const { saved, kept: { queue }, state } = this.store;
    if (queue.length && !saved) return true;
    return !reopens && !this.refused && (queue.length > 0 || (this.offline && state.writable));
  }

  // Safari on an iPhone never asks on beforeunload, so links and forms ask for themselves.
  ask(event, risky) {
    if (!risky) return;
    const question = this.offline ? _("There is no connection, so this scorepad may not open again until there is. Leave it?")
      : _("This scorepad has unsent deals. Leave it?");
    if (confirm(question)) return void (this.agreedUntil = Date.now() + 2000);
    event.preventDefault();
    event.stopPropagation();
  }
};
