"""A player of live games, who uses the API as the site does."""

import http.client
import json

from harness import PATIENCE_SECONDS


class Game:
    """A live game, and its stream of events."""

    def __init__(self, contest, game="spacewar", **fields):
        self.contest = contest
        self.opening = contest.ok("play", game=game, **fields)
        self.open_stream()

    def open_stream(self):
        self.connection = http.client.HTTPConnection(*self.contest.http, timeout=PATIENCE_SECONDS)
        self.connection.request("GET", f"/api/v1/live/{self.opening['live']}")
        self.stream = self.connection.getresponse()
        assert self.stream.headers.get_content_type() == "text/event-stream"

    def steer(self, *actions, **fields):
        return self.contest.ask("steer", live=self.opening["live"], actions=actions, **fields)

    def pause(self, paused=True):
        return self.contest.ask("pause", live=self.opening["live"], paused=paused)

    def detach(self):
        """Gives the events that came before the stream was closed."""
        self.contest.ok("detach", live=self.opening["live"])
        events = list(iter(self.next, ("detached", {})))
        assert self.stream.read() == b""
        self.close()
        return events

    def read(self):
        """The next event and its data, or None for "idle": the game stands still."""
        first, data, _ = (self.stream.readline().decode() for _ in range(3))
        event = first.split()[1]
        return None if event == "idle" else (event, json.loads(data.removeprefix("data: ")))

    def next(self):
        while not (event := self.read()):
            pass
        return event

    def until_still(self):
        return list(iter(self.read, None))

    def to_the_end(self):
        events = [self.next()]
        while events[-1][0] != "end":
            events.append(self.next())
        return events

    def until(self, holds):
        while not holds((shown := self.next())[1]):
            assert shown[0] == "scene"
        return shown[1]

    def ending(self):
        return self.to_the_end()[-1][1]

    def close(self):
        self.stream.close()
        self.connection.close()
