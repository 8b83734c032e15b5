// Answers a scorepad's questions, and checks them against the limits that came with each. It knows no game.

const lastOf = (list) => list[list.length - 1];
const copyOf = (value) => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

const Answers = {
  get: (tally, path) => path.reduce((value, key) => value?.[key], tally),

  set(tally, path, value) {
    const holder = path.slice(0, -1).reduce((inner, key) => (inner[key] ??= {}), tally);
    holder[lastOf(path)] = value;
  },

  same: (question, one, other) => JSON.stringify(Answers.get(one, question.path)) === JSON.stringify(Answers.get(other, question.path)),

  // Whom a question is about. Where it is `by_side`, a "seat" in what follows is one of the two sides.
  about: (question, seats) => (question.by_side ? [{}, {}] : seats),

  // Gives each seat's answers to the seat that `order` swaps it with.
  swapSeats(questions, tally, seatOrder) {
    for (const question of questions) {
      const order = question.by_side ? seatOrder.slice(0, 2).map((seat) => seat % 2) : seatOrder;
      const answer = this.get(tally, question.path);
      if (answer == null) continue;
      if (question.type === "seat") this.set(tally, question.path, order[answer]);
      else if (question.type === "counts") this.set(tally, question.path, order.map((seat) => answer[seat]));
      else if (question.type === "order") this.set(tally, question.path, answer.map((seat) => order[seat]));
      else if (question.type === "cards") for (const item of answer) for (const { key } of question.seats.filter((each) => !each.yes_or_no)) item[key] = order[item[key]];
    }
  },

  // The form's own questions, and those that follow from a choice.
  asked(form, tally) {
    const chosen = (question) => question.options?.find(({ value }) => value === this.get(tally, question.path));
    return form.flatMap((question) => [question, ...(chosen(question)?.then ?? [])]);
  },

  begun(question, tally, seats) {
    const answer = this.get(tally, question.path);
    return question.type === "counts" ? Boolean(answer?.some((count, seat) => count !== null && !seats[seat].empty)) : answer != null;
  },

  done(question, tally, seats) {
    const answer = this.get(tally, question.path);
    if (question.type === "counts") return Boolean(answer) && !answer.includes(null) && !this.breach(question, answer);
    if (question.type === "order") return answer?.length === seats;
    if (question.type === "cards") return (answer ?? []).every((item) => this.seatsAsked(question, item).every(({ key }) => item[key] != null));
    return answer != null;
  },

  total: (counts) => counts.reduce((sum, count) => sum + (count ?? 0), 0),

  breach(question, counts) {
    const total = this.total(counts);
    return total === question.not_sum || total !== (question.sum ?? total);
  },

  // The one number that this seat may not have, if the others have all answered.
  forbidden(question, counts, seat) {
    const others = counts.filter((_, each) => each !== seat);
    const rest = question.not_sum - this.total(others);
    return !others.includes(null) && rest >= 0 ? rest : null;
  },

  // Changing several numbers may pass through a forbidden total, so only a first answer is barred. `done` checks the rest.
  allows(question, counts, seat, count, first) {
    const others = this.total(counts.filter((_, each) => each !== seat));
    return !(first && count === this.forbidden(question, counts, seat)) && others + count <= (question.sum ?? Infinity);
  },

  seatsAsked: (question, item) =>
    question.seats.filter(({ when_equal: keys }) => !keys || (item[keys[0]] != null && item[keys[0]] === item[keys[1]])),

  // Whether this seat has a card left over to be this item's, after those given to the other items.
  mayHave(question, tally, item, key, seat) {
    const among = (each) => question.cards.find(({ card }) => card === each.card).among;
    const rivals = this.get(tally, question.path).filter((each) => each !== item && each[key] === seat && `${among(each)}` === `${among(item)}`);
    return rivals.length < (this.get(tally, among(item))?.[seat] ?? 0);
  },

  // Fills in whatever has only one possible answer, and clears whatever has become impossible.
  settle(question, tally, table, spent) {
    const seats = this.about(question, table), numbers = seats.map((_, seat) => seat);
    let answer = this.get(tally, question.path);
    if (question.type === "choice") {
      const open = question.options.filter(({ value }) => !spent.includes(value));
      if (open.length === 1 && answer == null) answer = open[0].value;
    } else if (question.type === "counts") {
      answer ??= seats.map(({ empty }) => (empty ? 0 : null));
      const rest = question.sum - this.total(answer);
      if (rest === 0 || (rest > 0 && answer.filter((count) => count === null).length === 1)) answer = answer.map((count) => count ?? rest);
    } else if (question.type === "order") {
      answer ??= [];
      // A side has a place for each of its players.
      const room = (seat) => answer.filter((each) => each === seat).length < table.length / seats.length;
      const open = numbers.filter(room);
      while (open.length === 1 && room(open[0])) answer.push(open[0]);
    } else if (question.type === "cards") {
      for (const item of answer ?? []) {
        for (const { key } of question.seats.filter(({ among }) => among)) {
          const possible = numbers.filter((seat) => this.mayHave(question, tally, item, key, seat));
          if (!possible.includes(item[key])) item[key] = possible.length === 1 ? possible[0] : null;
        }
        for (const each of question.seats) if (each.yes_or_no && !this.seatsAsked(question, item).includes(each)) delete item[each.key];
      }
    }
    if (answer != null) this.set(tally, question.path, answer);
  },
};
