"""The forward model: it agrees with the game, costs fuel, and gives nothing away."""

import pytest
from harness import koth_json
from spacewar import match

# Both sides act by a rule that depends on the step alone, so each can foresee the other. Each
# prediction reaches `ahead` steps, and is checked unless a draw could have entered into it.
PROPHET = """
local choose, drew, ahead = %s, %s, %d
local function flatten(value, path, out)
  if type(value) ~= "table" and type(value) ~= "userdata" then out[path] = value return out end
  for key, member in pairs(value) do flatten(member, path .. "." .. key, out) end
  return out
end
local team, step, foreseen, checked = nil, 0, {}, 0
function setup(given) team = given end
function getActions(gameInfo)
  if foreseen[step] then
    local seen = flatten(gameInfo, "", {})
    for path, value in pairs(foreseen[step]) do assert(seen[path] == value, path) end
    for path in pairs(seen) do assert(foreseen[step][path] ~= nil, path) end
    foreseen[step], checked = nil, checked + 1
    if checked %% 10 == 0 then print(checked) end
  end
  if step %% 5 == 0 then
    local future, is_certain = simulate(), true
    for later = step, step + ahead - 1 do
      local before = future:copy()
      if team == "pacman" then
        future:step(choose(later, team))
      else
        future:step(choose(later, team), choose(later, team == "red" and "blue" or "red"))
      end
      is_certain = is_certain and not drew(before, future)
    end
    foreseen[step + ahead] = is_certain and flatten(future, "", {}) or nil
  end
  step = step + 1
  return choose(step - 1, team)
end
"""

SPACEWAR = (
    """function(step, team)
      if team == "red" then
        if step % 400 == 9 then return "hyperspace" end
        return {step // 20 % 3 == 0 and "turn left", "fire missile"}
      end
      return {"fire engine", step // 30 % 2 == 0 and "turn right", step % 9 == 0 and "fire missile"}
    end""",
    """function(before, after)
      return before.red_inHyperspace and not after.red_inHyperspace
        or not before.red_alive and after.red_alive or not before.blue_alive and after.blue_alive
    end""",
)
PACMAN = (
    'function(step) return ({"up", "left", "down", "right"})[step * step // 7 % 4 + 1] end',
    "function() return false end",
)


def assert_foresaw(bot, least):
    assert (bot["forfeit"], bot["errors"], bot["skipped"]) == (None, 0, 0), bot["log"][-500:]
    assert int(bot["log"].split()[-1]) >= least


def test_it_agrees_with_spacewar_wherever_no_draw_is_made(write_bot):
    prophet = write_bot(PROPHET % (*SPACEWAR, 25))
    result = match(prophet, prophet, "--rule", "reload_frames=7")
    assert sum(result["scores"]) > 5
    for bot in result["bots"]:
        assert_foresaw(bot, 400)


@pytest.mark.parametrize("rule", ["arcade=false", "arcade=true", "motion=pixel"])
def test_it_agrees_with_pacman(write_bot, rule):
    prophet = write_bot(PROPHET % (*PACMAN, 25))
    assert_foresaw(
        koth_json("match", "pacman", prophet, "--seed", "7", "--rule", rule)["bots"][0], 10
    )


def test_its_draws_are_its_own_and_leave_the_match_alone(write_bot):
    jumper = """
        function getActions(gameInfo)
          if gameInfo.frame == 0 then
            for _ = 1, %d do print(simulate():step("hyperspace"):step(nil, nil, 35).red_x) end
            return "hyperspace"
          end
          if gameInfo.frame == 36 then print(gameInfo.red_x) end
        end"""
    curious, plain = (
        match(write_bot(jumper % count), "Hyper", "--seed", "8") for count in (200, 0)
    )
    *imagined, real = curious["bots"][0]["log"].split()
    assert curious["hash"] == plain["hash"] and real != "-200.0"
    assert real not in imagined and len(set(imagined)) > 100


def test_copies_are_separate_and_reset_goes_back(write_bot):
    source = """
        function getActions(gameInfo)
          if gameInfo.frame ~= 3 then return end
          local first = simulate():step("turn left", "turn left", 2)
          local second = first:copy():step("turn left")
          print(gameInfo.red_rot, first.red_rot, second.red_rot, second.blue_rot, second.frame)
          print(first:reset(second).frame, first:reset().frame, first.nothing, getmetatable(first))
          print(first:isOver(), first:step(nil, nil, 1e9):isOver(), first.frame, first)
          print(pcall(first.step, {}))
          print(pcall(first.reset, first, gameInfo))
        end"""
    lines = match(write_bot(source), write_bot("function getActions() end", "B.lua"))["bots"][0][
        "log"
    ].splitlines()
    assert lines[:3] == [
        "90.0\t80.0\t75.0\t-100.0\t6",
        "6\t3\tnil\tfalse",
        "false\ttrue\t3000\tsimulation: #1",
    ]
    assert all("simulation expected" in line for line in lines[3:]) and len(lines) == 5


def test_every_step_is_paid_for(write_bot):
    stepper = "function getActions(g) if g.frame == 0 then simulate():step(nil, nil, %d) end end"
    short, long = (match(write_bot(stepper % n), "Hyper")["bots"][0] for n in (1, 1001))
    assert 10 <= (long["fuel_peak"] - short["fuel_peak"]) / 1000 <= 30
    endless = "function getActions() while true do simulate():step(nil, nil, 3000) end end"
    assert match(write_bot(endless), "Hyper")["bots"][0]["forfeit"]["code"] == "fuel"
