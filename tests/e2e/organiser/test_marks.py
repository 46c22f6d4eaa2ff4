"""A result, once given, stays put; and whatever would change it says whose."""

import json
import random
import signal
import time

import pytest
from contest import IDLE, JUMPER, SPINNER, eventually
from entrants import ENDLESS, FEAST, all_seeds, gambler, games, glutton, played
from organising import (
    FAR_OFF,
    add_round,
    admin,
    at,
    catch_up,
    enrol,
    join,
    pass_a_moment,
    read_csv,
    refused,
    reschedule,
)

SPACEWAR = {"game": "spacewar"}
CLASS = "name,team\nOne,Reds\nTwo,Reds\nThree,Blues\nFour,Greens\n"
BOTS = {"Reds": ("Spinner", SPINNER), "Blues": ("Idle", IDLE), "Greens": ("Jumper", JUMPER)}


@pytest.fixture
def contest(serve):
    """Three teams have a bot each, and a token in `contest.teams`."""
    contest = serve(games={"pacman": {"games": 1, "rules": {"max_ticks": 20}}})
    contest.teams = {person["account"]: join(contest, person) for person in enrol(contest, CLASS)}
    for team, (name, source) in BOTS.items():
        contest.submit(contest.teams[team], name, source)
    return contest


def change_round(contest, index=0, **changes):
    contest.config["schedule"]["rounds"][index] |= changes
    reschedule(contest)
    catch_up(contest)


def close(contest, **more):
    reschedule(contest, closes_at=pass_a_moment(), **more)
    catch_up(contest)


def extend(contest, team, **fields):
    reply = admin(contest, "extend", name=team, **fields)
    catch_up(contest)
    return reply["affected"]


def let_in_late(contest, round, team="Blues", game="spacewar", mark="late"):
    """A version that missed the deadline, and then an extension that covers it."""
    contest.submit(contest.teams[team], BOTS[team][0], gambler(mark, game), game)
    return extend(contest, team, round=round, until=pass_a_moment())


def marks(contest, **fields):
    return admin(contest, "marks", **SPACEWAR | fields)["marks"]


def listed(contest, *keys, game="spacewar"):
    rows = contest.ok("tournaments", game=game)["tournaments"]
    return [tuple(row[key] for key in keys) for row in reversed(rows)]


def whose(affected):
    return [(row["tournament"], row["account"], row["people"]) for row in affected]


@pytest.mark.parametrize("name", ["week 1", "First week"])
def test_a_round_with_a_corrected_name_keeps_its_result_and_its_extensions(contest, name):
    add_round(contest, "Week 1")
    let_in_late(contest, "Week 1")
    admin(contest, "extend", name="Greens", round="Week 1", until=FAR_OFF)
    before = marks(contest, round="Week 1")
    change_round(contest, name=name)
    assert marks(contest, round=name) == [row | {"round": name} for row in before]
    assert contest.leaderboard()["round"] == name
    assert contest.ok("account", token=contest.teams["Greens"])["extensions"][0]["round"] == name

    close(contest)
    assert listed(contest, "kind") == [("round",)] * 2
    assert extend(contest, "Greens", round=name) == []
    assert listed(contest, "kind", "round") == [("round", name)] * 2 + [("final", None)]


def test_a_round_that_leaves_the_file_keeps_its_marks_and_holds_up_no_final(contest):
    add_round(contest, "Week 1")
    admin(contest, "extend", name="Reds", round="Week 1", until=FAR_OFF)
    before = marks(contest)
    close(contest, rounds=[])
    assert contest.leaderboard()["final"] and marks(contest, round="Week 1") == before


def test_a_moved_deadline_plays_again_only_if_an_entry_differs_and_a_reload_says_whose(contest):
    add_round(contest, "Week 1")
    change_round(contest, deadline=pass_a_moment())
    contest.submit(contest.teams["Blues"], "Idle", gambler("late"))
    contest.config["schedule"]["rounds"][0]["deadline"] = pass_a_moment()
    (contest.folder / "koth.json").write_text(json.dumps(contest.config))
    assert whose(admin(contest, "reload", dry_run=True)["affected"]) == [(1, "Blues", "Three")]
    contest.settle()
    assert listed(contest, "tournament") == [(1,)]
    assert "Blues: Three" in contest.client("admin", "reload", "--data", contest.data).stderr
    catch_up(contest)
    assert listed(contest, "superseded") == [(True,), (False,)]
    assert "marks-changing tournament=1 account=Blues seeds=kept" in contest.log


@pytest.mark.parametrize("is_played", [True, False])
def test_a_tournament_keeps_who_was_in_which_account_at_its_cut_off(contest, is_played):
    deadline = pass_a_moment()
    if is_played:
        add_round(contest, "Week 1", deadline)
    enrol(contest, "name,team\nOne,Greens\nTwo,Golds\nThree,Reds\nFour,Blues\nLate,Reds\n")
    contest.register("stranger")
    if not is_played:
        add_round(contest, "Week 1", deadline)
    assert [(row["name"], row["account"], row["bot"]) for row in marks(contest)] == [
        ("Three", "Blues", "Idle"),
        ("Four", "Greens", "Jumper"),
        ("One", "Reds", "Spinner"),
        ("Two", "Reds", "Spinner"),
    ]


def test_a_latecomer_with_an_extension_gets_a_mark(contest):
    add_round(contest, "Week 1")
    person = admin(contest, "add", name="Late", team="Golds")["people"][0]
    contest.submit(join(contest, person), "Tardy", gambler(1))
    extend(contest, "Golds", round="Week 1", until=pass_a_moment())
    assert {row["name"]: row["bot"] for row in marks(contest)}["Late"] == "Tardy"


def test_a_team_that_is_gone_keeps_its_row_and_frees_its_name(contest):
    enrol(contest, "name,team\nFive,Idlers\n")
    add_round(contest, "Week 1")
    before = marks(contest)
    admin(contest, "add", name="Five", team="Reds", namesakes="same")
    contest.submit(contest.register("Idlers"), "Other", gambler(1))
    assert marks(contest) == before


def test_a_recount_takes_out_the_disqualified_and_the_withdrawn_only_when_asked(contest):
    contest.submit(contest.teams["Reds"], "Cheat", gambler(1))
    contest.submit(contest.register("ada"), "Free", gambler(2))
    add_round(contest, "Week 1")
    contest.ok("withdraw", token=contest.teams["Blues"], name="Idle", **SPACEWAR)
    barred = admin(contest, "disqualify", name="Cheat", reason="a copy", **SPACEWAR)
    assert whose(barred["affected"]) == [(1, "Reds", "One, Two")]
    before = marks(contest)
    tried = admin(contest, "recount", tournament=1, withdrawn=True, dry_run=True)
    assert tried["removed"] == ["Cheat", "Idle"] and marks(contest) == before

    said = contest.client("admin", "recount", 1, "--data", contest.data).stderr
    assert "Left out: Cheat." in said and "Reds: One, Two" in said and "Blues" not in said
    assert [row["bot"] for row in marks(contest)] == ["Free", "Idle", "Jumper", None, None]
    asked = admin(contest, "recount", tournament=1, withdrawn=True)
    assert whose(asked["affected"]) == [(1, "Blues", "Three")]
    again = admin(contest, "recount", tournament=1)
    assert (again["removed"], again["affected"]) == (["Cheat", "Idle"], [])


def test_the_final_stays_in_front_of_an_early_round_that_is_played_again(contest):
    add_round(contest, "Week 1")
    contest.submit(contest.teams["Blues"], "Idle", gambler("late"))
    until = pass_a_moment()
    close(contest)
    final = marks(contest)
    assert whose(extend(contest, "Blues", round="Week 1", until=until)) == [(1, "Blues", "Three")]
    assert listed(contest, "kind") == [("round",), ("final",), ("round",)]
    assert contest.leaderboard()["final"] and contest.restart().leaderboard()["final"]
    assert marks(contest) == final
    assert [row["tournament"] for row in contest.ok("bot", name="Idle", **SPACEWAR)["history"]] == [
        1,
        3,
        2,
    ]


def test_an_extension_of_the_close_plays_only_what_it_changes_and_can_be_lifted(contest):
    close(contest)
    first = contest.leaderboard(pairs=True)
    assert whose(extend(contest, "Blues", until=FAR_OFF)) == [(1, "Blues", "Three")]
    assert admin(contest, "marks", **SPACEWAR)["pending"]
    extend(contest, "Blues", until=pass_a_moment())
    assert listed(contest, "tournament") == [(1,)] and contest.leaderboard(pairs=True) == first

    extend(contest, "Blues", until=FAR_OFF)
    contest.submit(contest.teams["Blues"], "Idle", gambler("late"))
    contest.restart(games=games(5), order="contest").settle()
    before = played(contest)
    extend(contest, "Blues", until=pass_a_moment())
    second = contest.leaderboard(pairs=True)
    assert (second["tournament"], second["order"], played(contest) - before) == (2, "rating", 8)
    assert second["pairs"][2] == first["pairs"][2] | {"a": "Jumper", "b": "Spinner"}

    assert whose(extend(contest, "Blues")) == [(2, "Blues", "Three")]
    assert contest.leaderboard(pairs=True)["pairs"] == first["pairs"]


def test_a_run_after_the_close_is_an_ordinary_tournament_behind_the_final(contest):
    close(contest)
    final = marks(contest)
    assert not contest.run()["final"]
    assert listed(contest, "kind") == [("final",), ("forced",)]
    assert contest.leaderboard()["final"] and marks(contest) == final


def test_a_round_has_one_result_and_an_earlier_one_is_never_revealed_by_itself(contest):
    add_round(contest, "Week 1", hidden=True)
    let_in_late(contest, "Week 1")
    said = contest.client("admin", "reveal", "--data", contest.data).stdout
    assert said == "Tournament 2 (spacewar, Week 1) is revealed.\n"
    let_in_late(contest, "Week 1", "Greens", mark="later")
    assert listed(contest, "superseded", "hidden") == [(True, True), (True, False), (False, False)]
    assert contest.leaderboard()["tournament"] == 3
    assert contest.leaderboard(tournament=2)["superseded"]
    assert admin(contest, "reveal")["revealed"] == []
    assert contest.client("tournaments", "spacewar").stdout.count("superseded") == 2


@pytest.mark.parametrize("named", [{}, {"tournament": 3}])
def test_what_follows_a_hidden_deadline_is_hidden_with_it_and_the_round_is_shown(contest, named):
    contest.run()
    deadline = pass_a_moment()
    reschedule(contest, rounds=[{"name": "Week 1", "deadline": FAR_OFF, "hidden": True}])
    admin(contest, "extend", name="Reds", round="Week 1", until="2099-06-01T00:00Z")
    change_round(contest, deadline=deadline)
    assert admin(contest, "run", **SPACEWAR)["hidden"]
    assert admin(contest, "reveal")["revealed"] == []  # the round is still to be played
    extend(contest, "Reds", round="Week 1")
    pass_a_moment()
    contest.miss_a_night()
    assert listed(contest, "kind", "hidden")[1:] == [
        ("forced", True),
        ("round", True),
        ("nightly", True),
    ]
    assert contest.leaderboard()["tournament"] == 1

    revealed = admin(contest, "reveal", **named)["revealed"]
    assert [row["tournament"] for row in revealed] == [2, 4, 3]
    assert contest.leaderboard()["round"] == contest.restart().leaderboard()["round"] == "Week 1"
    assert contest.run() == contest.leaderboard()


def test_a_later_hidden_round_and_its_nights_stay_hidden_when_an_earlier_is_revealed(contest):
    add_round(contest, "Week 1", hidden=True)
    admin(contest, "run", **SPACEWAR)
    add_round(contest, "Week 2", hidden=True)
    admin(contest, "run", **SPACEWAR)
    admin(contest, "reveal", tournament=1)
    assert listed(contest, "hidden") == [(False,), (False,), (True,), (True,)]


@pytest.mark.parametrize("is_hidden", [True, False])
def test_one_seat_gets_fresh_seeds_only_if_a_later_version_could_know_them(contest, is_hidden):
    for team in ("Reds", "Blues"):
        contest.submit(contest.teams[team], BOTS[team][0], gambler(team, "pacman"), "pacman")
    add_round(contest, "Week 1", hidden=is_hidden)
    (row,) = let_in_late(contest, "Week 1", game="pacman")
    pass_a_moment()
    for number, _ in listed(contest, "tournament", "hidden", game="pacman"):
        admin(contest, "reveal", tournament=number)
    first, second = (all_seeds(contest, "pacman", tournament=number) for number in (2, 3))
    notes = " ".join(contest.leaderboard("pacman", tournament=3)["notes"])
    assert (first != second) == row["fresh_seeds"] == ("fresh seeds" in notes) == (not is_hidden)

    assert not extend(contest, "Blues", round="Week 1")[0]["fresh_seeds"]
    assert all_seeds(contest, "pacman", tournament=4) == second


@pytest.mark.parametrize("flag", ["--round=week 1", "--final"])
def test_a_cancelled_round_can_be_played_again_and_a_finished_one_cannot(contest, flag):
    words = "admin", "run", "spacewar", flag, "--wait", "--data", contest.data
    contest.settle()
    contest.restart(games=games(ENDLESS))
    if flag == "--final":
        reschedule(contest, closes_at=pass_a_moment())
    else:
        reschedule(contest, rounds=[{"name": "Week 1", "deadline": pass_a_moment()}])
    eventually(lambda: listed(contest, "state"))
    admin(contest, "cancel", tournament=1)
    contest.restart(games=games(1)).settle()
    assert listed(contest, "state") == [("cancelled",)]
    contest.client(*words)
    assert marks(contest)[0]["tournament"] == 2 and marks(contest)[0]["kind"] != "forced"
    assert "these very entrants" in contest.client(*words, expect=1).stderr


def test_marks_are_the_finals_or_else_the_latest_rounds_and_each_row_says_which(contest):
    def source():
        rows = read_csv(admin(contest, "marks", format="csv", **SPACEWAR)["text"])
        (seen,) = {(row["tournament"], row["kind"], row["round"]) for row in rows}
        return seen

    contest.run()
    assert source() == ("1", "forced", "")
    early = pass_a_moment()
    add_round(contest, "Week 2")
    add_round(contest, "Week 1", early)
    contest.run()
    assert source() == ("2", "round", "Week 2")
    close(contest)
    assert source() == ("5", "final", "")


def test_a_submission_that_waits_follows_its_bots_new_name(serve):
    contest = serve(jobs=0)
    ada, bo = contest.register("ada"), contest.register("bo")
    contest.submit(ada, "Rude", IDLE)
    contest.restart(limits=FEAST)
    for token, name in ((ada, "Rude"), (bo, "Wanted")):
        contest.ok("submit", token=token, name=name, source=glutton(name), wait=False, **SPACEWAR)
    assert refused(contest, "rename", name="Rude", to="Wanted", **SPACEWAR)["code"] == "name_taken"
    admin(contest, "rename", name="Rude", to="Polite", **SPACEWAR)
    assert contest.ok("account", token=ada)["submissions"][0]["name"] == "Polite"
    contest.restart(limits={})
    eventually(lambda: contest.ok("status")["submissions"] == 0)
    bots = contest.ok("bots", **SPACEWAR)["bots"]
    assert [(bot["name"], bot["version"]) for bot in bots] == [("Polite", 2), ("Wanted", 1)]


def nameless(rows):
    names = ("name", "account", "bot", "copy_of", "round")
    return sorted(json.dumps({key: row[key] for key in row if key not in names}) for row in rows)


class Term:
    """Ordinary acts, at random. None of them may change a mark."""

    def __init__(self, contest, seed):
        self.contest, self.dice, self.count = contest, random.Random(seed), 0
        self.tokens = list(contest.teams.values())
        self.people = ["One", "Two", "Three", "Four"]

    def fresh(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def account(self):
        token = self.dice.choice(self.tokens)
        return token, self.contest.ok("account", token=token)

    def rename_account(self):
        admin(self.contest, "rename", name=self.account()[1]["name"], to=self.fresh("Team"))

    def rename_bot(self):
        bot = self.dice.choice(self.contest.ok("bots", **SPACEWAR)["bots"])
        admin(self.contest, "rename", name=bot["name"], to=self.fresh("A"), **SPACEWAR)

    def rename_round(self):
        self.dice.choice(self.contest.config["schedule"]["rounds"])["name"] = self.fresh("Round")
        reschedule(self.contest)

    def import_teams(self):
        self.people.append(self.fresh("Late"))
        teams = [*BOTS, "Golds", ""]
        rows = "".join(f"{name},{self.dice.choice(teams)}\n" for name in self.people)
        self.tokens.append(join(self.contest, enrol(self.contest, "name,team\n" + rows)[-1]))

    def register(self):
        self.tokens.append(self.contest.register(self.fresh("stranger")))

    def submit(self):
        token, account = self.account()
        name = self.dice.choice([self.fresh("B"), *(bot["name"] for bot in account["bots"])])
        self.contest.submit(token, name, self.dice.choice([IDLE, gambler(self.count)]))

    def withdraw(self):
        token, account = self.account()
        for bot in account["bots"][:1]:
            self.contest.ok("withdraw", token=token, name=bot["name"], **SPACEWAR)

    def reconfigure(self):
        order, count = self.dice.choice(["contest", "rating"]), self.dice.randint(1, 2)
        self.contest.restart(signal.SIGKILL, order=order, games=games(count))

    def run(self):
        self.contest.ask("run", token=self.contest.admin, **SPACEWAR)

    def recount(self):
        admin(self.contest, "recount", tournament=1)

    def extend_in_vain(self):
        name = self.dice.choice(self.contest.config["schedule"]["rounds"])["name"]
        account = self.contest.ok("register", name=self.fresh("absent"))["name"]
        admin(self.contest, "extend", name=account, round=name, until=at(time.time() + 1))

    def play_a_round(self):
        add_round(self.contest, self.fresh("Round"), hidden=self.dice.random() < 0.5)

    def act(self):
        acts = [self.rename_account, self.rename_bot, self.rename_round, self.import_teams]
        acts += [self.register, self.submit, self.submit, self.withdraw, self.reconfigure]
        acts += [self.run, self.recount, self.extend_in_vain]
        act = self.dice.choice([*acts, *acts, self.play_a_round])
        act()
        return act.__name__


@pytest.mark.parametrize("seed", range(3))
def test_no_later_act_changes_a_finished_rounds_marks_but_for_names(contest, seed):
    term, given, done = Term(contest, seed), {}, []
    term.play_a_round()
    for step in range(61):
        done.append(term.act() if step < 60 else close(contest))
        for index, round in enumerate(contest.config["schedule"]["rounds"]):
            reply = contest.ask("marks", token=contest.admin, round=round["name"], **SPACEWAR)
            now = nameless(reply.get("marks", []))
            assert given.setdefault(index, now) == now, done
    assert all(given[0]) and not any(row[0] for row in listed(contest, "superseded"))
