// The scorepad: turns taps into a tally, and hands it to the store to be sent.

class Pad {
  constructor(root) {
    this.root = root;
    this.savedAt = 0;
    // The deal as it was before each answer, for Backspace.
    this.steps = [];
    this.store = new PadStore(root.dataset.key, root.dataset.url, () => this.draw(), (kept) => {
      this.offline.learn(this.state);
      this.follow(kept);
    });
    this.offline = new PadOffline(this.store);
    root.addEventListener("click", (event) => this.press(event));
    new PadKeys(root, () => this.act((kept) => this.undo(kept)));
    document.addEventListener("htmx:afterSwap", () => this.readPage());
    this.readPage((state) => this.offline.opening(state));
  }

  get state() {
    return this.store.state;
  }

  readPage(choose = (state) => state) {
    const { pad, leave } = document.getElementById("live").dataset;
    this.store.learn(choose(JSON.parse(pad)));
    this.store.send();
    if (leave && !this.store.kept.queue.length) location.replace(leave);
  }

  // Brings what this phone holds up to date with the organizer's changes and the other phones.
  follow(kept) {
    const { revision, seat_swaps: swaps, draft: shared } = this.state;
    const following = (since) => swaps.filter((swap) => swap.scores_follow && swap.revision > since);
    if (kept.edit) kept.edit.revision ??= revision;
    for (const held of [...kept.queue, kept.edit, kept.draft].filter(Boolean)) {
      // `swapped` is the last swap applied. `revision` stays, so that the server still has the deal checked.
      for (const swap of following(Math.max(held.revision, held.swapped ?? 0))) {
        this.swapSeats(held, swap.order, [held.tally, held.replaces, held.toShare]);
        held.swapped = swap.revision;
      }
    }
    const { draft } = kept;
    if (!draft) return;
    if (draft.revision + following(draft.revision).length < revision) return delete kept.draft;
    draft.revision = Math.max(draft.revision, revision);
    const saved = this.state.sheet[draft.deal - 1];
    if (saved && !draft.own && !this.differing(draft, saved.tally).length) return delete kept.draft;
    if (shared?.deal !== draft.deal || draft.toShare) return;
    // What was undone here must not come back from this phone's own shared copy.
    if (draft.undone && draft.known === JSON.stringify(shared)) return;
    // Only what is still blank here is filled in from another phone. Anything else is offered by `suggested`.
    this.adopt(draft, this.questions(draft).filter((question) => question.shared && !Answers.begun(question, draft.tally, this.state.seats)));
    if (!this.differing(draft, shared.tally).length) draft.known = JSON.stringify(shared);
  }

  swapSeats(held, order, tallies) {
    for (const tally of tallies.filter(Boolean)) Answers.swapSeats(this.questions({ deal: held.deal, tally }), tally, order);
    delete held.cursor;
  }

  // The latest swap, if it came after this deal was entered and left the scores with the seats.
  seatsOnlySwap(item) {
    const swap = lastOf(this.state.seat_swaps);
    return swap?.revision > item.revision && !swap.scores_follow ? swap : null;
  }

  // The shared questions that this phone has answered in one way, and `tally` in another.
  differing(draft, tally) {
    return this.questions(draft).filter((question) => question.shared && Answers.get(tally, question.path) != null
      && Answers.begun(question, draft.tally, this.state.seats) && !Answers.same(question, draft.tally, tally));
  }

  // The questions that another phone has answered differently since this one last looked.
  suggested(draft) {
    const shared = this.state.draft;
    if (draft !== this.store.kept.draft || draft.toShare || shared?.deal !== draft.deal) return [];
    const known = JSON.parse(draft.known);
    return this.differing(draft, shared.tally).filter((question) => known?.deal !== draft.deal || !Answers.same(question, known.tally, shared.tally));
  }

  adopt(draft, questions) {
    for (const question of questions) {
      const theirs = copyOf(Answers.get(this.state.draft.tally, question.path));
      if (theirs != null) this.answering.pick({ draft, question, answer: Answers.get(draft.tally, question.path) }, theirs);
    }
  }

  // The finished answers that other phones may see.
  shareable(draft) {
    const done = this.questions(draft).filter((each) => each.shared && Answers.done(each, draft.tally, this.state.seats.length));
    return Object.fromEntries(done.map(({ path: [key] }) => [key, copyOf(draft.tally[key])]));
  }

  draw() {
    if (!this.state) return;
    const focused = this.root.contains(document.activeElement);
    Idiomorph.morph(this.root.firstElementChild, new PadView(this).draw());
    document.body.classList.toggle("entering", Boolean(this.root.querySelector(".editor")));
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
    const { writable, sheet } = this.state;
    // Another phone's saving this deal, even as the game's last, does not take away what was entered here.
    const overtaken = draft?.deal < this.nextDeal && (draft.own || this.differing(draft, this.tallyOf(draft.deal)).length);
    if (overtaken && (writable || sheet[draft.deal - 1]?.may === "mend")) return this.settled(draft);
    if (!writable) return null;
    if (draft?.deal === this.nextDeal) return this.settled(draft);
    const deal = this.nextDeal, shared = this.state.draft?.deal === deal ? this.state.draft.tally : {};
    return deal < Infinity ? this.settled({ deal, revision: this.state.revision, tally: copyOf(shared) }) : null;
  }

  firstOf(deal, tally) {
    const first = (deal === 1 ? tally : this.tallyOf(1))?.first ?? this.state.first;
    return first == null ? null : (first + this.state.deals[deal - 1].turn) % this.state.seats.length;
  }

  // Who acts for the deal's first seat. An empty seat's part falls to the player before it, who answers last.
  actingFirst(deal, tally) {
    const { seats } = this.state, first = this.firstOf(deal, tally);
    if (first == null) return null;
    const backwards = seats.map((_, step) => (first - step + seats.length) % seats.length);
    return backwards.find((seat) => !seats[seat].empty || deal < seats[seat].left_in) ?? first;
  }

  // The two sides, with this phone's own first, if the game is scored by side.
  get sides() {
    const own = (this.state.me ?? 0) % 2;
    return Object.keys(this.state.side_forms).length ? [own, 1 - own] : null;
  }

  // Partners are asked by side, unless the deal is already known by seat.
  questions({ deal, tally }) {
    const { form } = this.state.deals[deal - 1], bySeat = Answers.asked(this.state.forms[form], tally);
    const known = bySeat.some((question) => !question.shared && Answers.get(tally, question.path) != null);
    return known || !this.sides ? bySeat : Answers.asked(this.state.side_forms[form], tally);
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
    if (question.by_side) return this.sides;
    const seats = this.state.seats, start = question.after_first ? this.firstOf(draft.deal) + 1 : 0;
    return seats.map((_, step) => (start + step) % seats.length).filter((seat) => !seats[seat].empty);
  }

  // The cell that the number buttons fill.
  cursor(draft) {
    if (draft.cursor) return draft.cursor;
    for (const [index, question] of this.questions(draft).entries()) {
      if (question.type !== "counts" || (question.sum === 1 && !question.after_first)) continue;
      const counts = Answers.get(draft.tally, question.path), order = this.inTurn(question, draft);
      const seat = order.find((each) => counts[each] === null) ?? (Answers.breach(question, counts) ? lastOf(order) : null);
      if (seat != null) return { index, seat };
    }
    return null;
  }

  press(event) {
    const action = event.target.closest("button[data-do]")?.dataset.do;
    // The second half of a double tap on Save would land on the next deal.
    if (!action || (event.detail > 1 && Date.now() - this.savedAt < 400)) return;
    const [name, ...details] = JSON.parse(action);
    if (name === "discard" && !this.state.sheet[details[0] - 1] && !confirm(_("Discard deal {number} from this phone?", { number: details[0] }))) return;
    if (name === "discardAll" && !confirm(_("Discard all of this phone’s unsent deals for this table?"))) return;
    if (name === "showProblem") return this.root.querySelector("#problem").scrollIntoView({ block: "nearest" });
    if (!(name in this.answering)) this.steps = [];
    const change = (kept) => (name in this.answering ? this.answer(kept, name, details) : this[name](kept, ...details));
    this.act(change, name === "edit" ? ".editor" : undefined);
  }

  // Makes a change, sends what there is to send, and brings what `next` selects into view.
  act(change, next = ".cells [aria-current]") {
    this.store.change(change);
    this.store.send();
    this.root.querySelector(next)?.scrollIntoView({ block: "nearest" });
  }

  undo(kept) {
    const draft = kept.edit ?? kept.draft, step = this.steps.pop();
    // The table has gone on to another deal since, or the organizer has changed the seats.
    if (!step || step.deal !== draft?.deal || step.revision !== this.state.revision) return void (this.steps = []);
    const shared = JSON.stringify(this.shareable(draft));
    Object.assign(draft, { tally: step.tally, cursor: step.cursor, own: step.own, undone: true });
    const shareable = this.shareable(draft);
    if (draft === kept.edit || JSON.stringify(shareable) === shared) return;
    draft.toShare = Object.keys(shareable).length ? shareable : undefined;
  }

  answer(kept, name, details) {
    const draft = this.current, cursor = this.cursor(draft);
    const [index, ...values] = name === "count" ? [cursor.index, cursor.seat, ...details] : details;
    const question = this.questions(draft)[index];
    this.steps.push({ ...copyOf(draft), revision: this.state.revision });
    delete draft.cursor;
    this.answering[name]({ draft, question, index, answer: Answers.get(draft.tally, question.path) }, ...values);
    this.settled(draft);
    if (draft === kept.edit) return;
    kept.draft = draft;
    draft.known ??= JSON.stringify(this.state.draft);
    // What others can see is theirs too. Anything more is this phone's own account of the deal.
    draft.own ||= !question.shared;
    const shareable = this.shareable(draft);
    if (question.shared && question.path[0] in shareable) draft.toShare = shareable;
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
    next: ({ question, answer }, seat) => {
      const at = answer.indexOf(seat);
      if (question.by_side && answer.length === this.state.seats.length) answer.length = 0;
      else if (question.by_side || at < 0) answer.push(seat);
      else answer.length = at === this.state.seats.length - 1 ? 0 : at;
    },
    toggle: ({ draft, question, answer = [] }, card) => {
      const others = answer.filter((item) => item.card !== card);
      Answers.set(draft.tally, question.path, others.length < answer.length ? others : [...answer, { card }]);
    },
    detail: ({ answer }, card, key, seat) => (answer.find((item) => item.card === card)[key] = seat),
  };

  save(kept) {
    const { deal, tally, replaces, revision, swapped, correcting, at = Date.now() } = this.current;
    this.cancel(kept);
    this.savedAt = Date.now();
    if (correcting) {
      const form = document.getElementById("correction");
      form.elements.deal.value = deal;
      form.elements.tally.value = JSON.stringify(tally);
      return form.submit();
    }
    kept.queue = [...kept.queue.filter((item) => item.deal !== deal), { id: PadStore.newId(), deal, tally, replaces, revision, swapped, at }];
  }

  cancel(kept) {
    delete kept[kept.edit ? "edit" : "draft"];
  }

  edit(kept, deal) {
    const item = kept.queue.find((each) => each.deal === deal), line = this.state.sheet[deal - 1];
    // An unsent deal may have arrived after all, with only the reply lost.
    const replaces = item ? (item.replaces ?? (item.problem ? undefined : item.tally)) : line.tally;
    kept.edit = this.settled({ deal, tally: copyOf((item ?? line).tally), replaces: copyOf(replaces), revision: this.state.revision, at: item?.at, correcting: !item && line.may === "correct" });
  }

  takeTheirs({ draft }) {
    this.adopt(draft, this.suggested(draft));
    draft.known = JSON.stringify(this.state.draft);
  }

  keepMine({ draft }) {
    const shareable = this.shareable(draft);
    if (Object.keys(shareable).length) draft.toShare = shareable;
    draft.known = JSON.stringify(this.state.draft);
  }

  swap({ queue }) {
    for (const item of queue) if (this.seatsOnlySwap(item)) this.swapSeats(item, this.seatsOnlySwap(item).order, [item.tally]);
  }

  insist(kept, deal) {
    const item = kept.queue.find((each) => each.deal === deal);
    Object.assign(item, { id: PadStore.newId(), replaces: copyOf(this.state.sheet[deal - 1].tally), problem: undefined });
  }

  retry(kept, deal) {
    const refused = kept.queue.find((each) => each.deal === deal);
    if (refused.problem.code === "outdated") for (const item of kept.queue) item.revision = this.state.revision;
    delete refused.problem;
  }

  discard(kept, deal) {
    kept.queue = kept.queue.filter((each) => each.deal !== deal);
  }

  discardAll(kept) {
    kept.queue = [];
  }
}

new Pad(document.getElementById("pad"));
