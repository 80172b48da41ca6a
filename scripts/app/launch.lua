-- What the commands share: opening a game, starting it, and summing up.
local C = require("native")
local folder = require("files.folder")
local identity = require("history.identity")
local json = require("util.json")
local options = require("app.options")
local part = require("world.part")
local terminal = require("util.terminal")

local TICKS_AVERAGED = 8

---@param session Session
return part(function(session)
  local SaveFolder = require("history.save_folder")(session)
  local digest = require("history.digest")(session)
  local faults = require("world.faults")(session)
  local navigator = require("present.navigator")(session)
  local preferences = require("history.preferences")(session)
  local presenter = require("present.presenter")(session)
  local queries = require("world.queries")(session)
  local recorder = require("history.recorder")(session)
  local run = require("history.run")(session)
  local store = require("history.store")(session)

  local launch = {}

  ---@param game string?
  ---@return Folder
  ---@return Files
  function launch.open(game)
    local opened, problem = folder.open(game or "last-crown")
    if not opened then options.refuse("%s", problem) end
    local files = folder.read()
    if not next(files.sources) and not files.problems[1] and not files.tests[1] then
      options.refuse(
        '"%s" has no .lua or .json files, so it is not a game; `throng new` starts one',
        game
      )
    end
    return assert(opened), files
  end

  ---@param problems string[]
  function launch.print_problems(problems)
    for _, problem in ipairs(problems) do
      terminal.complain(problem)
    end
  end

  ---@param wanted { window: boolean?, sound: boolean? }
  ---@return boolean succeeded
  function launch.open_screen(wanted)
    local problem, asset_problems = presenter.open(wanted)
    if problem then terminal.complain("throng: " .. problem) end
    faults.refuse(asset_problems or {})
    return not problem
  end

  --- Runs one tick, and keeps its time for `screen.tick_ms`.
  ---@param tick fun(input: Input)
  ---@param frame InputFrame
  ---@return number milliseconds
  function launch.timed_tick(tick, frame)
    local started = C.clock_seconds()
    tick(navigator.input(frame))
    local milliseconds = (C.clock_seconds() - started) * 1000
    session.tick_ms = session.tick_ms + (milliseconds - session.tick_ms) / TICKS_AVERAGED
    return milliseconds
  end

  ---@param given Options
  function launch.check_screenshot(given)
    if given.screenshot and not given.screenshot:lower():find("%.png$") then
      options.refuse("--screenshot needs a file name that ends in .png")
    end
  end

  ---@param id string?
  ---@param game Folder
  ---@param path string?
  local function open_storage(id, game, path)
    if path then identity.adopt(id, game, path) end
    store.open(path and SaveFolder.open(path))
    if not path then store.refusal = "neither HOME nor XDG_DATA_HOME is set" end
  end

  --- Starts a game as `play` and `run` do: recorded, and with the player's settings.
  ---@param game Folder
  ---@param files Files
  ---@param given Options
  ---@param hash_every integer ticks between hashes, when no recording was asked for
  ---@return integer? status if it could not start
  function launch.start(game, files, given, hash_every)
    launch.check_screenshot(given)
    local problems, is_wrong_call = run.start({
      name = game.name,
      files = files,
      args = given.args,
      seed = given.seed or 1,
      state = given.state,
      restore_every = given["restore-every"],
      on_loaded = function(defs)
        if given.bot and not defs.game.bot then
          options.refuse("this game has no bot; give it one with game { bot = ... }")
        end
        local storage = identity.storage_folder(defs.game.id, game)
        -- A bot's scores are not the player's.
        if not given.bot then open_storage(defs.game.id, game, storage) end
        local path = given.record or storage and storage .. "/last-error.replay"
        if path then
          recorder.start({
            path = path,
            game = game.path,
            is_asked_for = given.record ~= nil,
            hash_every = given.record and 1 or hash_every,
          })
        end
        preferences.start()
        store.begin_turn()
      end,
    })
    recorder.end_turn()
    if not problems then return nil end
    launch.print_problems(problems)
    return is_wrong_call and 2 or 1
  end

  --- Ends the recording, and prints the summary if --ticks was given.
  ---@param given Options
  ---@param milliseconds number[] each tick's
  ---@return integer status
  function launch.finish(given, milliseconds)
    recorder.save_after_error()
    if given.record then recorder.save() end
    recorder.stop()
    if given.ticks then
      table.sort(milliseconds)
      local function rank(share)
        return milliseconds[math.min(math.floor(#milliseconds * share) + 1, #milliseconds)] or 0
      end
      local summary =
        '{"ticks":%d,"entities":%d,"hash":%s,"errors":%d,"tick_ms":{"median":%.4f,"p99":%.4f,"worst":%.4f}}'
      terminal.print(
        summary:format(
          #milliseconds,
          queries.count(),
          json.encode(digest.hash()),
          faults.total,
          rank(0.5),
          rank(0.99),
          rank(1)
        )
      )
    end
    return faults.total > 0 and 1 or 0
  end

  return launch
end)
