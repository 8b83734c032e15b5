// What a scorepad keeps in the browser, and the sending of it: in order, and each deal once.

class PadStore {
  constructor(key, url, onChange, onLearn) {
    Object.assign(this, { key, name: `trickbook-pad-${key}`, url, onChange, onLearn, sending: false, kept: { queue: [] }, saved: true });
    this.read();
    // Another tab has the same table open.
    addEventListener("storage", (event) => event.key === this.name && (this.read(), onChange()));
    addEventListener("online", () => this.send());
    setInterval(() => this.send(), 3000);
  }

  // The browser's own UUIDs need https, which a café's network does not have.
  static newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  read() {
    try {
      if (this.saved) this.kept = JSON.parse(localStorage.getItem(this.name)) ?? { queue: [] };
    } catch {
      this.saved = false;
    }
  }

  change(edit) {
    this.read();
    edit(this.kept);
    this.kept.queue.sort((one, other) => one.deal - other.deal);
    try {
      const { queue, draft, edit: editing } = this.kept;
      if (queue.length || draft || editing) localStorage.setItem(this.name, JSON.stringify(this.kept));
      else localStorage.removeItem(this.name);
      this.saved = true;
    } catch {
      this.saved = false;
    }
    this.onChange();
  }

  // Replies can overtake each other, and an older sheet must not replace a newer.
  learn(state) {
    if (this.state?.seq > state.seq) return;
    this.state = state;
    this.change((kept) => {
      for (const item of kept.queue) if (item.problem && this.worthRetrying(item)) delete item.problem;
      this.onLearn(kept);
    });
  }

  // Whether what this deal was refused for has changed.
  worthRetrying({ deal, problem: { code, clash } }) {
    if (["differs", "settled"].includes(code)) return clash !== JSON.stringify(this.state.sheet[deal - 1]?.tally);
    return this.state.writable && ["online", "game_over", "signed_out", "code_closed"].includes(code);
  }

  // The deal that the queue waits for, if it is neither on the sheet nor on this phone.
  get missing() {
    const next = this.state.sheet.length + 1;
    return this.kept.queue[0]?.deal > next ? next : null;
  }

  async post(path, body) {
    let errorStatus = null;
    try {
      const headers = { "X-CSRFToken": csrfToken(), "Content-Type": "application/json" };
      const response = await fetch(this.url + path, { method: "POST", headers, body: JSON.stringify(body), signal: timeLimit(8) });
      if (!response.ok) errorStatus = response.status;
      // Anything that is not ours, such as a wifi's sign-in page, counts as no answer.
      const reply = await response.json();
      if (!reply.pad) return null;
      errorStatus = null;
      this.learn(reply.pad);
      return reply;
    } catch {
      return null;
    } finally {
      this.errorStatus = errorStatus;
      // The CSRF cookie has gone, and fetching the page sets it again.
      if (errorStatus === 403) htmx.trigger("#live", "refresh");
    }
  }

  async send() {
    if (this.sending || !this.state) return;
    this.sending = true;
    try {
      while (await this.sendFirst());
      await this.shareDraft();
    } finally {
      this.sending = false;
    }
  }

  async sendFirst() {
    const [item] = this.kept.queue;
    if (!item || item.problem || this.missing) return false;
    const { id, deal, tally, replaces, revision, at } = item;
    const reply = await this.post("deals/", { request_id: id, deal, tally, replaces, revision, age: Math.max(0, Date.now() - at) / 1000 });
    this.failing = !reply;
    this.change((kept) => {
      const same = kept.queue.find((each) => each.id === id);
      if (!reply || !same) return;
      if (reply.code) same.problem = { code: reply.code, text: reply.detail, clash: JSON.stringify(reply.pad.sheet[deal - 1]?.tally) };
      else kept.queue.splice(kept.queue.indexOf(same), 1);
    });
    return Boolean(reply);
  }

  async shareDraft() {
    const { draft, queue } = this.kept;
    if (!draft?.toShare || queue.length) return;
    const sent = JSON.stringify(draft.toShare);
    const reply = await this.post("draft/", { deal: draft.deal, tally: draft.toShare, revision: draft.revision });
    if (!reply) return;
    this.change((kept) => {
      if (JSON.stringify(kept.draft?.toShare) !== sent) return;
      delete kept.draft.toShare;
      if (!reply.code) kept.draft.known = JSON.stringify(reply.pad.draft);
    });
  }
}
