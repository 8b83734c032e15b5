// The scorepad: turns taps into a tally, and hands it to the store to be sent.

class Pad {
  constructor(root) {
    this.root = root;
    this.savedAt = 0;
    this.store = new PadStore(root.dataset.key, root.dataset.url, () => this.draw());
    root.addEventListener("click", (event) => this.press(event));
    document.addEventListener("keydown", (event) => this.type(event));
    document.addEventListener("htmx:afterSwap", () => this.readPage());
    this.readPage();
  }

  get state() {
    return this.store.state;
  }

  readPage() {
    const { pad, leave } = document.getElementById("live").dataset;
    this.store.learn(JSON.parse(pad));
    this.store.change((kept) => this.follow(kept));
    this.store.send();
    if (leave && !this.store.kept.queue.length) location.replace(leave);
  }

  // Takes over what another phone has shared of this deal, unless this one has a change of its own on the way.
  follow(kept) {
    const { draft } = kept, shared = this.state.draft;
    if (draft && draft.revision !== this.state.revision) delete kept.draft;
    if (!kept.draft || shared?.deal !== draft.deal || draft.known === JSON.stringify(shared)) return;
    draft.known = JSON.stringify(shared);
    if (draft.toShare) return;
    for (const question of this.questions(draft).filter((each) => each.shared)) {
      const theirs = Answers.get(shared.tally, question.path);
      if (theirs != null) this.answering.pick({ draft, question, answer: Answers.get(draft.tally, question.path) }, theirs);
    }
  }

  // For copying a paper sheet on a laptop. A 1 or a 2 waits a moment, in case it begins a larger number.
  type({ key, target, ctrlKey, metaKey, altKey }) {
    const button = (count) => this.root.querySelector(`#do-count-${count}:enabled`);
    if (!/^\d$/.test(key) || ctrlKey || metaKey || altKey || target.matches("input, textarea")) return;
    clearTimeout(this.typing?.timer);
    const begun = this.typing?.key;
    this.typing = null;
    if (begun && button(begun + key)) return button(begun + key).click();
    if (begun) button(begun)?.click();
    if (!button(`${key}0`)) return button(key)?.click();
    this.typing = { key, timer: setTimeout(() => ((this.typing = null), button(key)?.click()), 600) };
  }

  draw() {
    if (!this.state) return;
    const focused = this.root.contains(document.activeElement);
    Idiomorph.morph(this.root.firstElementChild, new PadView(this).draw());
    // The key that was pressed has gone, or can no longer be pressed.
    if (focused && (document.activeElement === document.body || document.activeElement.disabled)) {
      this.root.querySelector("#keypad button:enabled, #do-save:enabled")?.focus({ preventScroll: true });
    }
  }

  tallyOf(deal) {
    return (this.store.kept.queue.find((item) => item.deal === deal) ?? this.state.sheet[deal - 1])?.tally;
  }

  get nextDeal() {
    return this.state.deals.find(({ number }) => !this.tallyOf(number))?.number ?? Infinity;
  }

  // The deal being changed or, if the table has one to come, the next.
  get current() {
    const { edit, draft } = this.store.kept;
    if (edit) return edit;
    if (!this.state.writable) return null;
    if (draft && (draft.deal === this.nextDeal || draft.own)) return this.settled(draft);
    const deal = this.nextDeal, shared = this.state.draft?.deal === deal ? this.state.draft.tally : {};
    return deal < Infinity ? this.settled({ deal, revision: this.state.revision, tally: structuredClone(shared) }) : null;
  }

  firstOf(deal, tally) {
    const first = (deal === 1 ? tally : this.tallyOf(1))?.first ?? this.state.first;
    return first == null ? null : (first + this.state.deals[deal - 1].turn) % this.state.seats.length;
  }

  questions({ deal, tally }) {
    return Answers.asked(this.state.forms[this.state.deals[deal - 1].form], tally);
  }

  spent(question, deal) {
    const group = (number) => this.state.deals[number - 1][question.once_per];
    const others = this.state.deals.filter(({ number }) => question.once_per && number !== deal && group(number) === group(deal));
    return others.map(({ number }) => Answers.get(this.tallyOf(number), question.path));
  }

  settled(draft) {
    // A choice that settles itself brings questions of its own.
    for (let index = 0, question; (question = this.questions(draft)[index]); index++) {
      Answers.settle(question, draft.tally, this.state.seats, this.spent(question, draft.deal));
    }
    return draft;
  }

  complete(draft) {
    return this.questions(draft).every((question) => Answers.done(question, draft.tally, this.state.seats.length));
  }

  inTurn(question, draft) {
    const seats = this.state.seats, start = question.after_first ? this.firstOf(draft.deal) + 1 : 0;
    return seats.map((_, step) => (start + step) % seats.length).filter((seat) => !seats[seat].empty);
  }

  // The cell that the number buttons fill.
  cursor(draft) {
    if (draft.cursor) return draft.cursor;
    for (const [index, question] of this.questions(draft).entries()) {
      if (question.type !== "counts" || (question.sum === 1 && !question.after_first)) continue;
      const counts = Answers.get(draft.tally, question.path), order = this.inTurn(question, draft);
      const seat = order.find((each) => counts[each] === null) ?? (Answers.breach(question, counts) ? order.at(-1) : null);
      if (seat != null) return { index, seat };
    }
    return null;
  }

  press(event) {
    const action = event.target.closest("button[data-do]")?.dataset.do;
    // The second half of a double tap on Save would land on the next deal.
    if (!action || (event.detail > 1 && Date.now() - this.savedAt < 400)) return;
    const [name, ...details] = JSON.parse(action);
    if (name === "discard" && !this.state.sheet[details[0] - 1] && !confirm(say("Discard deal {number} from this phone?", { number: details[0] }))) return;
    this.store.change((kept) => (name in this.answering ? this.answer(kept, name, details) : this[name](kept, ...details)));
    this.store.send();
    this.root.querySelector(name === "edit" ? ".editor" : ".cells [aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  answer(kept, name, details) {
    const draft = this.current, cursor = this.cursor(draft);
    const [index, ...values] = name === "count" ? [cursor.index, cursor.seat, ...details] : details;
    const question = this.questions(draft)[index];
    delete draft.cursor;
    this.answering[name]({ draft, question, index, answer: Answers.get(draft.tally, question.path) }, ...values);
    this.settled(draft);
    if (draft === kept.edit) return;
    kept.draft = draft;
    draft.known = JSON.stringify(this.state.draft);
    // What others can see is theirs too. Anything more is this phone's own account of the deal.
    draft.own ||= !question.shared;
    const shared = this.questions(draft).filter((each) => each.shared && Answers.done(each, draft.tally, this.state.seats.length));
    if (shared.includes(question)) draft.toShare = Object.fromEntries(shared.map(({ path: [key] }) => [key, draft.tally[key]]));
  }

  answering = {
    pick: ({ draft, question, answer }, value) => {
      const following = question.options?.find((option) => option.value === answer && answer !== value)?.then ?? [];
      for (const { path } of following) delete draft.tally[path[0]];
      Answers.set(draft.tally, question.path, value);
    },
    only: ({ draft, question, answer }, seat) => Answers.set(draft.tally, question.path, answer.map((_, each) => Number(each === seat))),
    count: ({ answer }, seat, count) => (answer[seat] = count),
    focus: ({ draft, question, index, answer }, seat) => {
      // Once everything is shared out, changing one number means giving the rest again.
      if (Answers.total(answer) === question.sum) for (const each of this.inTurn(question, draft)) answer[each] = null;
      draft.cursor = { index, seat };
    },
    next: ({ answer }, seat) => {
      const at = answer.indexOf(seat);
      if (at < 0) answer.push(seat);
      else answer.length = at === this.state.seats.length - 1 ? 0 : at;
    },
    toggle: ({ draft, question, answer = [] }, card) => {
      const others = answer.filter((item) => item.card !== card);
      Answers.set(draft.tally, question.path, others.length < answer.length ? others : [...answer, { card }]);
    },
    detail: ({ answer }, card, key, seat) => (answer.find((item) => item.card === card)[key] = seat),
  };

  save(kept) {
    const { deal, tally, replaces, correcting, at = Date.now() } = this.current;
    this.cancel(kept);
    this.savedAt = Date.now();
    if (correcting) {
      const form = document.getElementById("correction");
      form.elements.deal.value = deal;
      form.elements.tally.value = JSON.stringify(tally);
      return form.submit();
    }
    kept.queue = [...kept.queue.filter((item) => item.deal !== deal), { id: PadStore.newId(), deal, tally, replaces, revision: this.state.revision, at }];
  }

  cancel(kept) {
    delete kept[kept.edit ? "edit" : "draft"];
  }

  edit(kept, deal) {
    const item = kept.queue.find((each) => each.deal === deal), line = this.state.sheet[deal - 1];
    // An unsent deal may have arrived after all, with only the reply lost.
    const replaces = item ? (item.replaces ?? (item.problem ? undefined : item.tally)) : line.tally;
    kept.edit = this.settled({ deal, tally: structuredClone((item ?? line).tally), replaces, at: item?.at, correcting: !item && line.may === "correct" });
  }

  insist(kept, deal) {
    const item = kept.queue.find((each) => each.deal === deal);
    Object.assign(item, { id: PadStore.newId(), replaces: this.state.sheet[deal - 1].tally, problem: undefined });
  }

  retry(kept, deal) {
    delete kept.queue.find((each) => each.deal === deal).problem;
    for (const item of kept.queue) item.revision = this.state.revision;
  }

  discard(kept, deal) {
    kept.queue = kept.queue.filter((each) => each.deal !== deal);
  }
}

new Pad(document.getElementById("pad"));
