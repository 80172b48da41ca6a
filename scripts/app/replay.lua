local C = require("native")
local bytes = require("util.bytes")
local container = require("history.container")
local folder = require("files.folder")
local options = require("app.options")
local part = require("world.part")
local tables = require("util.tables")
local terminal = require("util.terminal")
local text = require("util.text")

---@param session Session
return part(function(session)
  local Playback = require("history.playback")(session)
  local arena = require("app.arena")(session)
  local banners = require("dev.banners")(session)
  local cues = require("world.cues")(session)
  local faults = require("world.faults")(session)
  local frame_loop = require("present.frame_loop")(session)
  local launch = require("app.launch")(session)
  local navigator = require("present.navigator")(session)
  local presenter = require("present.presenter")(session)
  local recorder = require("history.recorder")(session)
  local scene = require("present.scene")(session)

  ---@param path string
  ---@return Playback?
  ---@return string? problem
  local function read(path)
    local file, problem = bytes.read(C.disk_read, path)
    if not file then options.refuse("cannot read %s: %s", path, problem) end
    local content, damage = container.unwrap("replay", file --[[@as string]])
    return content and Playback.read(content), damage or "it is damaged"
  end

  --- Opens the game for its assets, and says which scripts will be played.
  ---@param playback Playback
  ---@param given Options
  ---@return Files? today's, if they are to be played in place of the recorded ones
  local function choose_scripts(playback, given)
    local home = bytes.text(C.disk_home())
    local path = given.game or playback.start.game:gsub("^~", function() return home end)
    if not given.game and not folder.open(path) then
      terminal.print(("The game is gone from %s, so this plays the recorded scripts."):format(path))
      return nil
    end
    local _, files = launch.open(path)
    if
      given.recorded
      or playback.first_sources[arena.PATH]
      or tables.equal(files.sources, playback.first_sources)
      or tables.equal(files.sources, playback.last_sources)
    then
      return nil
    end
    terminal.print(
      "It was recorded with other scripts. This plays today's; --recorded plays its own."
    )
    return files
  end

  ---@param screenshot string?
  local function draw(screenshot)
    if presenter.is_open or launch.open_screen({}) then
      scene.draw(1, session.DT, nil, screenshot)
    end
  end

  ---@param playback Playback
  ---@param screenshot string?
  local function watch(playback, screenshot)
    frame_loop({
      speed = function() return 1 end,
      before_ticks = function(_, due) return due end,
      tick = function() return not playback:advance() end,
      on_top = banners.draw_errors,
    }, screenshot)
  end

  ---@param given Options
  ---@return integer status
  return function(given)
    if given.watch and not C.window_has_display() then
      options.refuse("there is no display to watch on; without --watch, replay needs none")
    end
    launch.check_screenshot(given)
    local path = given.words[1]
    local playback, damage = read(path)
    if not playback then return launch.print_problems({ path .. ": " .. damage }) or 1 end
    local theirs, ours = playback.start.build, recorder.build()
    if playback.is_foreign then
      local message =
        "It was recorded by version %d of the simulation, and this is %d, so it may differ."
      terminal.print(message:format(playback.start.simulation or 1, C.SIMULATION_VERSION))
    elseif theirs ~= ours then
      terminal.print(
        ("It was recorded by another build, %s; this is %q."):format(text.describe(theirs), ours)
      )
    end
    cues.are_wanted, playback.navigate = given.watch == true, navigator.input
    local problems = playback:begin(choose_scripts(playback, given))
    if problems then return launch.print_problems(problems) or 1 end
    playback.draw = draw
    if given.watch then
      if not launch.open_screen({ window = true, sound = true }) then return 1 end
      watch(playback, given.screenshot)
    else
      playback:finish()
      if given.screenshot then draw(given.screenshot) end
    end
    if playback.problem then
      return launch.print_problems({ path .. ": " .. playback.problem }) or 1
    end
    local verdict = playback.difference or ("all %d hashes match"):format(playback.checked)
    terminal.print(("%d ticks played, and %s."):format(playback.ticks, verdict))
    return faults.total > 0 and 1 or 0
  end
end)
