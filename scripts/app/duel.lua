local C = require("native")
local definitions = require("defs.definitions")
local json = require("util.json")
local part = require("world.part")
local terminal = require("util.terminal")

local RUNS, MOST_TICKS = 20, 120 * C.TICK_RATE

---@param number number
---@return number
local function rounded(number) return math.floor(number * 1000 + 0.5) / 1000 end

---@param summary table
local function print_table(summary)
  local width = math.max(#summary.sides[1].name, #summary.sides[2].name)
  local function print_row(name, ...)
    terminal.print(name .. (" "):rep(width - #name) .. ("%7s%10s%14s%14s"):format(...))
  end
  print_row("", "wins", "win rate", "time to kill", "damage dealt")
  for _, side in ipairs(summary.sides) do
    local time = side.wins > 0 and ("%.1f s"):format(side.time_to_kill) or "-"
    local rate = ("%.0f%%"):format(side.win_rate * 100)
    print_row(side.name, side.wins, rate, time, ("%.1f"):format(side.damage))
  end
  terminal.print(
    ("Fights: %d. Draws: %d. Times and damage are means."):format(summary.runs, summary.draws)
  )
end

---@param session Session
return part(function(session)
  local arena = require("app.arena")(session)
  local faults = require("world.faults")(session)
  local fight = require("dev.fight")(session)
  local launch = require("app.launch")(session)
  local run = require("history.run")(session)

  ---@param names string[]
  ---@param results table[] one for each fight
  ---@return table
  local function summarise(names, results)
    local summary = { runs = #results, draws = #results, sides = {} }
    for number, name in ipairs(names) do
      local wins, ticks, damage = 0, 0, 0
      for _, result in ipairs(results) do
        damage = damage + result.damage[number]
        if result.winner == number then
          wins, ticks = wins + 1, ticks + result.ticks
        end
      end
      summary.draws = summary.draws - wins
      summary.sides[number] = {
        name = name,
        wins = wins,
        win_rate = rounded(wins / #results),
        time_to_kill = wins > 0 and rounded(ticks * session.DT / wins) or json.null,
        damage = rounded(damage / #results),
      }
    end
    return summary
  end

  ---@param given Options
  ---@return integer status
  return function(given)
    -- The game's own prints would break up the table, or the JSON.
    session.is_quiet = true
    local defs, game = arena.open(given)
    if not defs then return 1 end
    local files, names, results = arena.added_to(defs.files, ""), { unpack(given.words, 2) }, {}
    for number = 1, given.runs or RUNS do
      local problems = run.start({
        name = game.name,
        files = files,
        args = given.args,
        seed = (given.seed or 1) + number - 1,
        state = definitions.ARENA,
        stored = {},
      })
      if problems then return launch.print_problems(problems) or 1 end
      results[number] = fight(names, given.ticks or MOST_TICKS)
      if faults.total > 0 then return 1 end
    end
    local summary = summarise(names, results)
    if given.json then
      terminal.print(json.encode(summary))
    else
      print_table(summary)
    end
    return 0
  end
end)
