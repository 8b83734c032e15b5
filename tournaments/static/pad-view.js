// Draws a scorepad. A button's data-do says what pad.js should do when it is pressed.

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

// A column is a list of seats: one, or a pair's two. This gives the seats or the side by which a question knows it.
const knownAs = (question, column) => (question.by_side ? [column[0] % 2] : column);

// A column's part of a tally, as it is written on the sheet.
function marks(questions, tally, column) {
  const written = [...questions].sort((one, other) => Boolean(one.mark_last) - Boolean(other.mark_last)).map((question) => {
    const answer = Answers.get(tally, question.path), own = knownAs(question, column);
    if (question.type === "order") return [_("1st"), _("2nd"), _("3rd"), _("4th")].filter((_, place) => own.includes(answer?.[place])).join(" ");
    if (question.type === "cards") return answer?.some(({ by }) => own.includes(by)) ? "×2" : "";
    if (question.type !== "counts" || own.every((seat) => answer?.[seat] == null)) return "";
    const count = Answers.total(own.map((seat) => answer[seat]));
    return count === question.unmarked ? "" : question.mark.replace("{}", count);
  });
  // Arabic letters would otherwise pull the next mark's number to them.
  const isolated = written.some((mark) => /\p{sc=Arabic}/u.test(mark));
  return written.filter(Boolean).map((mark) => (isolated ? `\u2068${mark}\u2069` : mark)).join(" ").replace(" /", "/");
}

// What the sheet's marks leave out of a column's part: who began, and each doubled card's story.
function details(questions, tally, column, name) {
  return questions.flatMap((question) => {
    const answer = Answers.get(tally, question.path), own = knownAs(question, column);
    const told = (seat, mark) => (own.length > 1 ? [name(seat), ": ", mark] : mark);
    if (question.type === "seat") return own.includes(answer) ? [told(answer, question.mark)] : [];
    if (question.type !== "cards") return [];
    return [...(answer ?? [])].sort((one, other) => one.card.localeCompare(other.card)).flatMap((item) =>
      Answers.seatsAsked(question, item).filter(({ key, yes_or_no: yesOrNo }) => own.includes(yesOrNo ? item[key] && item.by : item[key]))
        .map(({ key, mark }) => told(item[key], mark.replace("{}", item.card[0] + SUITS[item.card[1]]))));
  });
}

// A global, because an import's address would lack the version that lets browsers keep this file.
window.PadView = class {
  constructor(pad) {
    this.pad = pad;
    this.state = pad.store.state;
    // The game's own texts, from its words.html. {} holds the place of a name or number.
    this.words = pad.root.dataset;
    this.bySeat = this.state.seats.map((_, seat) => [seat]);
    this.columns = this.state.partners ? (pad.sides ?? [0, 1]).map((side) => [side, side + 2]) : this.bySeat;
  }

  name = (seat) => el("bdi", {}, this.state.seats[seat].short);
  number = (value) => el("span", { dir: "ltr", class: `${value}`.length > 3 && "long" }, `${value}`.replace("-", "−"));

  names = (column) => el("span", { class: "names" }, column.map(this.name));

  // Whose a column is. A pair is Us or Them to someone who has a seat.
  whose(column) {
    const { me } = this.state;
    if (column.length === 1) return this.name(column[0]);
    return me == null ? this.names(column) : el("bdi", { class: "side" }, column.includes(me) ? _("Us") : _("Them"));
  }

  naming(seat, sentence) {
    const [before, after] = sentence.split("{}").map((words) => words && el("span", {}, words));
    return [before, this.name(seat), after];
  }

  button(action, attributes, ...children) {
    return el("button", { type: "button", id: `do-${action.join("-")}`, "data-do": JSON.stringify(action), ...attributes }, children);
  }

  draw() {
    const { kept: { queue, edit }, missing } = this.pad.store;
    const holdup = !edit && (missing ? this.gap(missing, queue) : queue[0]?.problem && this.problem(queue[0]));
    const kind = ["pad", this.state.seats.length > 4 && "crowded", this.state.partners ? "pairs" : this.tightness];
    // Whatever can arrive in the middle of a deal goes below Save, so that nothing moves under the scorer's finger.
    return el("div", { id: "pad-body", class: kind.filter(Boolean).join(" ") },
      el("div", { id: "pad-work" }, this.pad.current && this.editor(this.pad.current, holdup && (missing ?? queue[0].deal)), holdup, !missing && this.status(queue)),
      this.sheet());
  }

  // Whether the sheet's columns are too narrow for the names' longest word on the smallest phones, or on any.
  get tightness() {
    const { seats } = this.state, letters = seats.length * Math.max(...seats.flatMap(({ short }) => short.split(/[ -]/)).map(({ length }) => length));
    return letters > 44 ? "tight tighter" : letters > 36 && "tight";
  }

  status(queue) {
    const { saved, failing, errorStatus } = this.pad.store;
    if (!queue.length || (queue.length === 1 && (queue[0].problem || (!failing && saved)))) return null;
    const count = _n("{count} deal is unsent.", "{count} deals are unsent.", queue.length);
    const kept = saved ? _("Go on scoring: this phone keeps them, and points appear once they are sent.") : _("This browser cannot store them, so keep this page open.");
    const error = errorStatus && [_("The site answers with error {status}. If that goes on, tell the organizer.", { status: errorStatus }), " "];
    return el("p", { id: "unsent", class: "note", role: "status" }, el("b", {}, count), " ", error, queue[0].problem ? _("Those after deal {number} wait for it.", { number: queue[0].deal }) : kept);
  }

  gap(number, queue) {
    return el("section", { id: "problem", class: "panel problem", role: "alert" },
      el("h2", {}, _("Deal {number} is missing", { number })),
      el("p", {}, _n("{count} later deal on this phone cannot be sent without it.", "{count} later deals on this phone cannot be sent without it.", queue.length), " ",
        this.state.writable ? _("Enter deal {number} above.", { number }) : _("This table takes no deals now, unless the organizer changes that.")),
      el("div", { class: "buttons" }, this.button(["discardAll"], { class: "danger" }, queue.length > 1 ? _("Discard all") : _("Discard"))));
  }

  // A deal in full, as one or more phones have it. Each row is a label and a tally.
  versions(deal, ...rows) {
    const bySide = rows.some(([, tally]) => this.pad.questions({ deal, tally }).some((question) => question.by_side));
    const columns = bySide ? this.columns : this.bySeat;
    return el("table", { class: "figures versions" }, this.head(columns), el("tbody", {}, rows.map(([label, tally]) => {
      const questions = this.pad.questions({ deal, tally }), counted = questions.filter(({ type }) => type !== "cards");
      return el("tr", {}, el("th", { scope: "row", class: "text" }, label, el("small", {}, this.title(deal, tally))),
        columns.map((column) => el("td", {}, el("small", { dir: "auto" }, marks(counted, tally, column)),
          details(questions, tally, column, this.name).map((text) => el("small", { class: "detail", dir: "auto" }, text)))));
    })));
  }

  problem(item) {
    const theirs = this.state.sheet[item.deal - 1], mine = [_("This phone"), item.tally];
    const differs = theirs && ["differs", "settled"].includes(item.problem.code), outdated = item.problem.code === "outdated";
    return el("section", { id: "problem", class: "panel problem", role: "alert" },
      el("h2", {}, differs ? _("Deal {number} differs from the sheet", { number: item.deal }) : _("Deal {number} was not accepted", { number: item.deal })),
      el("p", {}, differs && theirs.may === "mend" ? _("Which is right?") : differs ? _("Only the organizer can change it now.") : item.problem.text,
        outdated && [" ", _("Check that it is right for each name.")]),
      differs ? this.versions(item.deal, [_("On the sheet"), theirs.tally], mine) : outdated && this.versions(item.deal, mine),
      el("div", { class: "buttons" }, differs
        ? [this.button(["discard", item.deal], {}, _("Keep the sheet’s")), theirs.may === "mend" && this.button(["insist", item.deal], {}, _("Use this phone’s"))]
        : [this.button(["retry", item.deal], {}, outdated ? _("It is right: send it") : _("Try again")),
          outdated && this.pad.seatsOnlySwap(item) && this.button(["swap"], {}, _("Swap the scores of those who moved")),
          this.state.writable && this.button(["edit", item.deal], {}, _("Change it")), this.button(["discard", item.deal], { class: "danger" }, _("Discard"))]));
  }

  suggestion(questions) {
    const written = (question) => {
      const answer = Answers.get(this.state.draft.tally, question.path);
      if (question.type === "seat") return el("p", {}, question.label, " ", el("b", {}, this.name(answer)));
      if (question.type === "choice") return el("p", {}, `${question.label}: `, el("b", {}, question.options.find(({ value }) => value === answer).label));
      return el("table", { class: "figures versions" }, this.head(this.bySeat),
        el("tbody", {}, el("tr", {}, el("th", { scope: "row", class: "text" }, question.label), answer.map((count) => el("td", {}, count)))));
    };
    return questions.length > 0 && el("div", { id: "suggestion", class: "note bad", role: "alert" },
      el("p", {}, el("b", {}, _("Another phone has this instead:"))), questions.map(written),
      el("div", { class: "buttons" }, this.button(["keepMine"], {}, _("Keep this phone’s")), this.button(["takeTheirs"], {}, _("Use the other phone’s"))));
  }

  // Beside the deal's number: the way to a deal that is held up, or else who begins, unless they have left.
  aside(draft, heldUp) {
    if (heldUp) return this.button(["showProblem"], { class: "danger" }, _("Check deal {number}", { number: heldUp }), "\u00a0↓");
    const first = this.pad.actingFirst(draft.deal, draft.tally);
    if (first == null || draft.deal >= (this.state.seats[first].left_in ?? Infinity)) return null;
    return el("p", { class: "muted" }, this.naming(first, this.words.first));
  }

  editor(draft, heldUp) {
    const part = this.partOf(draft.deal);
    const questions = this.pad.questions(draft), cursor = this.pad.cursor(draft);
    const editing = draft === this.pad.store.kept.edit, overtaken = !editing && draft.deal < this.pad.nextDeal;
    const finishing = questions.every((each) => each.type === "cards" || Answers.done(each, draft.tally, this.state.seats.length));
    return el("section", { id: `editor-${draft.deal}`, class: "panel editor" },
      el("div", { class: "heading" },
        el("h2", {}, editing ? _("Change deal {number}", { number: draft.deal }) : _("Deal {number}", { number: draft.deal }),
          " ", el("small", {}, part ? this.words.part.replace("{}", part) : this.title(draft.deal))),
        this.aside(draft, heldUp)),
      questions.map((question, index) => (question.type !== "cards" || finishing) && this[question.type](question, index, draft, cursor)),
      cursor && this.keypad(questions[cursor.index], draft, cursor),
      el("div", { class: "buttons finish" },
        editing && this.button(["cancel"], {}, _("Cancel")),
        this.button(["save"], { class: "primary", disabled: !this.pad.complete(draft) }, draft.correcting ? _("See what it changes") : _("Save deal"))),
      overtaken && el("div", { id: "overtaken", class: "note", role: "status" },
        el("p", {}, _("Another phone has just entered this deal. Save yours to compare, or cancel.")), this.button(["cancel"], {}, _("Cancel"))),
      this.suggestion(this.pad.suggested(draft)));
  }

  group(id, label, hint, buttons) {
    return el("div", { id: `question-${id}`, class: "question", role: "group", "aria-label": label },
      el("p", {}, el("b", {}, label), el("span", {}, hint ?? "")), el("div", { class: "cells" }, buttons));
  }

  columnsOf = (question) => (question.by_side ? this.columns : this.bySeat);

  // A question's cells, one for each seat or side.
  cells(question, id, label, hint, cell) {
    return this.group(id, label, hint, this.columnsOf(question).map((column) => {
      const [action, value, attributes] = cell(column[0]);
      return this.button(action, attributes, this.whose(column), el("b", {}, value ?? ""));
    }));
  }

  seat(question, index, { tally }) {
    const answer = Answers.get(tally, question.path);
    return this.cells(question, index, question.label, null, (seat) => [["pick", index, seat], answer === seat ? "✓" : "", { "aria-pressed": `${answer === seat}` }]);
  }

  choice(question, index, draft) {
    const answer = Answers.get(draft.tally, question.path), spent = this.pad.spent(question, draft.deal);
    return el("div", { id: `question-${index}`, class: "question options", role: "group", "aria-label": question.label },
      question.options.map(({ value, label }) => this.button(["pick", index, value], { "aria-pressed": `${answer === value}`, disabled: spent.includes(value) && answer !== value }, label)));
  }

  counts(question, index, { tally }, cursor) {
    const counts = Answers.get(tally, question.path), total = Answers.total(counts);
    if (question.sum === 1 && !question.after_first) {
      return this.cells(question, index, question.label, null, (seat) => [["only", index, seat], counts[seat] ? "✓" : "", { "aria-pressed": `${counts[seat] === 1}` }]);
    }
    const left = total < question.sum ? _n("{count} left", "{count} left", question.sum - total) : "";
    const hint = question.sum ? left : _("{total} of {most}", { total, most: question.most });
    return this.cells(question, index, question.label, hint, (seat) =>
      [["focus", index, seat], counts[seat], { "aria-current": cursor?.index === index && cursor.seat === seat && "true", disabled: this.state.seats[seat].empty }]);
  }

  order(question, index, { tally }) {
    const done = Answers.get(tally, question.path);
    return this.cells(question, index, question.label, _("Tap in order"), (seat) => [["next", index, seat], marks([question], tally, [seat]), { "aria-pressed": `${done.includes(seat)}` }]);
  }

  cards(question, index, { tally }) {
    const items = Answers.get(tally, question.path) ?? [];
    const face = (card, label) => el("span", { class: `card small ${card[1]}`, role: "img", "aria-label": label }, card[0]);
    const seatRow = (item, { key, label, among, yes_or_no: yesOrNo }) => {
      const heading = [`${index}-${item.card}-${key}`, `${question.cards.find(({ card }) => card === item.card).label}: ${label}`, null];
      const answer = (value, text) => this.button(["detail", index, item.card, key, value], { "aria-pressed": `${item[key] === value}` }, text);
      return yesOrNo ? this.group(...heading, [answer(true, _("Yes")), answer(false, _("No"))]) : this.cells(question, ...heading, (seat) =>
        [["detail", index, item.card, key, seat], item[key] === seat ? "✓" : "", { "aria-pressed": `${item[key] === seat}`, disabled: among && !Answers.mayHave(question, tally, item, key, seat) }]);
    };
    return [
      el("div", { id: `question-${index}`, class: "question", role: "group", "aria-label": question.label },
        el("p", {}, el("b", {}, question.label)),
        el("div", { class: "options" }, question.cards.map(({ card, label }) => this.button(["toggle", index, card], { "aria-pressed": `${items.some((item) => item.card === card)}` }, face(card, label))))),
      items.map((item) => Answers.seatsAsked(question, item).map((each) => seatRow(item, each))),
    ];
  }

  keypad(question, { tally }, { seat }) {
    const counts = Answers.get(tally, question.path), forbidden = Answers.forbidden(question, counts, seat);
    return el("div", { id: "keypad", role: "group", "aria-label": _("Numbers") },
      el("p", { role: "status" }, forbidden == null && el("span", {}, `${question.label}:`), this.whose(this.columnsOf(question).find(([first]) => first === seat)), forbidden != null && el("span", { class: "error" }, _("not {bid}, which would make {total}", { bid: forbidden, total: question.not_sum }))),
      el("div", { class: "keys", dir: "ltr" }, Array.from({ length: question.most + 1 }, (_, count) =>
        this.button(["count", count], { disabled: !Answers.allows(question, counts, seat, count, counts[seat] === null) }, count))));
  }

  choiceIn = (deal) => this.state.forms[this.state.deals[deal - 1].form].find(({ options }) => options);

  // The number of the run of deals in which each option is chosen once, if the game has such runs.
  partOf = (deal) => this.state.deals[deal - 1][this.choiceIn(deal)?.once_per];

  title(deal, tally) {
    const choice = this.choiceIn(deal);
    if (!choice) return _n("{count} card", "{count} cards", this.state.deals[deal - 1].size);
    return choice.options.find(({ value }) => value === Answers.get(tally, choice.path))?.label ?? "";
  }

  head = (columns) => el("thead", {}, el("tr", {}, el("th", { scope: "col", class: "text" }, _("Deal")),
    columns.map((column) => el("th", { scope: "col", class: column.includes(this.state.me) && "mine" },
      this.whose(column), column.length > 1 && this.state.me != null && el("small", {}, this.names(column))))));

  // What a column has in a list by seat.
  sum = (column, bySeat) => this.number(Answers.total(column.map((seat) => bySeat[seat])));

  marksRow(deal, tally, points) {
    const questions = tally ? this.pad.questions({ deal, tally }) : [], first = this.pad.actingFirst(deal, tally);
    return this.columns.map((column) => el("td", { class: column.includes(first) && "first" },
      points && el("b", {}, this.sum(column, points)), el("small", { dir: "auto" }, marks(questions, tally, column))));
  }

  line({ number }) {
    const { sheet, draft: shared } = this.state, { queue, draft } = this.pad.store.kept;
    const line = sheet[number - 1], item = queue.find(({ deal }) => deal === number);
    const tally = (item ?? line ?? [draft, shared].find((each) => each?.deal === number))?.tally;
    const tag = item ? (item.problem ? _("refused") : _("unsent")) : line?.voided && _("void");
    const label = [el("b", {}, number), ` ${this.title(number, tally)}`, tag && el("span", { class: "tag warn" }, tag)];
    const kind = [line?.voided && !item && "void", item && "unsent", number > 1 && this.partOf(number) !== this.partOf(number - 1) && "break"];
    return el("tr", { id: `line-${number}`, class: kind.filter(Boolean).join(" ") },
      el("th", { scope: "row", class: "text" }, item || line?.may ? this.button(["edit", number], { class: "quiet" }, label) : label),
      this.marksRow(number, tally, item ? null : line?.points));
  }

  sheet() {
    const { seats, deals, sheet, over, penalties, totals_only: totalsOnly } = this.state;
    const shown = deals.slice(0, over ? Math.max(totalsOnly ? 0 : sheet.length, lastOf(this.pad.store.kept.queue)?.deal ?? 0) : undefined);
    const row = (label, cells) => el("tr", {}, el("th", { scope: "row", class: "text" }, label), cells);
    const total = (column) => el("td", {}, this.sum(column, seats.map((seat) => seat.total)), column.some((seat) => seats[seat].forfeited) && el("small", {}, _("forfeit")));
    const lines = shown.map((plan) => this.line(plan)), doubled = lines.some((line) => line.textContent.includes("×2"));
    return el("div", { id: "pad-sheet" },
      el("table", { class: "figures paper" }, this.head(this.columns),
        el("tbody", {}, lines,
          penalties.map((penalty) => row(_("Penalty"), this.columns.map((column) => el("td", {}, column.includes(penalty.seat) ? this.number(penalty.points) : ""))))),
        el("tfoot", {}, row(totalsOnly ? _("Totals only") : _("Total"), this.columns.map(total)))),
      shown.length > 0 && el("p", { class: "muted" }, el("small", {}, this.words.legend, doubled && [" ", _("×2 marks whoever doubled a card.")], sheet.some(({ may }) => may) && [" ", _("Tap a deal to change it.")])));
  }
};
