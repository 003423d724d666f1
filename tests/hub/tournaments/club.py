"""People at a hub in the test's process, with one tournament between them."""

from random import Random

from kaboard.settings import Settings
from tests.support.playing import move, play_randomly

NO_SHOW = Settings().limits.no_show_seconds
WEEK = 7 * 24 * 3600


class Club:
    def __init__(self, local):
        self.local = local
        self.secrets, self.people = {}, {}
        self.boss = self.arrive("boss")

    def arrive(self, name):
        client = self.local.client(name, self.secrets.get(name), push=True, kind="human")
        self.secrets[name], self.people[name] = client.welcome["secret"], client
        return client

    def start(self, names, format="swiss", game="boomboom", **terms):
        terms = {"pause_seconds": 0, "options": {"size": 4} if game == "boomboom" else {}} | terms
        self.number = self.boss.open_tournament(game, format, **terms)["tournament"]
        for name in names.split():
            self.arrive(name).enter(self.number)
        self.boss.start_tournament(self.number)

    @property
    def now(self):
        return self.local.admin("tournament", tournament=self.number)

    @property
    def live(self):
        return [row for row in self.now["pairings"] if row["points"] is None]

    def column(self, key):
        return {row["name"]: row[key] for row in self.now["standings"]}

    def play(self, *rows):
        for row in rows or self.live:
            play_randomly([self.people[name] for name in row["players"]], row["table"], Random(1))

    def make_a_move(self, row):
        state = self.boss.state(row["table"])
        mover = self.people[row["players"][state["to_move"]]]
        move(mover, row["table"], mover.state(row["table"])["legal"][0])

    def come_back(self, after_seconds):
        """After a crash."""
        self.local.restart(after_seconds)
        for name in list(self.people):
            self.arrive(name)
        self.boss = self.people["boss"]
