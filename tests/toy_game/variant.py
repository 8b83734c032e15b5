"""High Card: deals go on until someone reaches the target score."""

from engine.tallies import check_counts
from games.questions import CountsQuestion
from games.records.fields import many
from games.variants.base import Section, Variant
from tests.toy_game.engine import HighCardDeal, HighCardRules, HighCardTally, HighCardView


class HighCard(Variant[HighCardRules, HighCardTally]):
    rules_class = HighCardRules
    view_class = HighCardView
    tally_keys = ("won",)
    sheet_columns = ("won",)

    @staticmethod
    def too_few(count, needed):
        return f"High Card needs at least {needed}, not {count}."

    def hand_sizes(self, seats):
        return (1,) * (seats * (self.rules.target - 1) + 1)

    def target_score(self):
        return self.rules.target

    def start_deal(self, plan, cards):
        return HighCardDeal(self.rules, cards.hands, plan.first)

    def read_tally(self, source):
        return HighCardTally(many(source, "won", int))

    def write_tally(self, tally):
        return {"won": list(tally.won)}

    def score(self, seats, plan, tally):
        check_counts("tricks", tally.won, seats, total=1)
        return tally.won

    def check_totals(self, seats, totals, deals):
        return 0, min(deals, self.rules.target)

    @staticmethod
    def sheet_cells(size, kingdom, tally, seat):
        return (tally["won"][seat],)

    def questions(self, plan):
        return [CountsQuestion(type="counts", path=["won"], label="Who won?", most=1, sum=1, mark="✓", unmarked=0)]

    def rulebook(self, table_sizes):
        return [Section("Scoring", ["The trick is worth a point.", *self.option_sentences("scoring")])]
