local bindings = require("player.bindings")(session)
local camera = require("api.camera")(session)
local control_names = require("defs.control_names")
local controls = require("present.controls")(session)
local folder = require("files.folder")
local frames = require("player.frames")
local input = require("api.input")(session)
local navigator = require("present.navigator")(session)
local players = require("player.players")(session)
local run = require("history.run")(session)
local screen = require("api.screen")(session)
local settings = require("player.settings")(session)
local ui = require("api.ui")(session)

local GAME = 'action "dash" { keys = { "space" }, pad = { "a" } } state "s" {}'

local function start()
  local files = folder.with_sources(folder.empty(), { ["game.lua"] = GAME })
  assert(not run.start({ name = "g", files = files, args = {}, seed = 1 }))
  settings.load(nil)
end

local function tick(actions, x, y)
  run.tick(navigator.input(frames.with(frames.NEUTRAL, actions, x, y)))
end

--- Gives a function that runs one tick of a menu and then one with nothing held.
local function menu(callback)
  start()
  session.defs.state.s.ui = callback
  return function(action, x, y)
    tick({ [action] = true }, x, y)
    tick(nil, x, y)
  end
end

test("an action is pressed for one tick, and released for one", function()
  start()
  local seen = {}
  for _, held in ipairs({ true, true, false, false }) do
    tick({ dash = held })
    seen[#seen + 1] = input.pressed("dash") and "P"
      or input.released("dash") and "R"
      or input.down("dash") and "D"
      or "-"
  end
  assert(table.concat(seen) == "PDR-")
end)

test("moving diagonally is no faster", function()
  start()
  tick({ right = true, up = true })
  local x, y = input.move()
  assert(math.abs(x - 0.5 ^ 0.5) < 1e-9 and y == -x)
end)

test("a garbled frame reads as no input", function()
  start()
  local garbled =
    { actions = { dash = 0 / 0, fire = {}, 7 }, x = "a", width = -1, wheel = math.huge }
  for _, frame in ipairs({ 5, "text", { actions = 3, menu = { control = {} } }, garbled }) do
    run.tick({ frame })
    assert(input.value("dash") + input.value("fire") + input.wheel() + input.pointer() == 0)
    assert(screen.size() == 1280)
  end
end)

test("a steady sample is the same table", function()
  start()
  assert(controls.sample() == controls.sample())
end)

test("a restored tick knows what was held, and where the camera was", function()
  start()
  tick({ dash = true })
  camera.move_to(100, 50)
  camera.set_zoom(2)
  local saved = players.first:capture()
  start()
  players.first:restore(saved)
  tick({ dash = true }, 840, 360)
  assert(input.down("dash") and not input.pressed("dash"))
  local x, y = input.pointer_in_world()
  assert(x == 200 and y == 50)
end)

test("a menu is driven by keys and by the mouse", function()
  local chosen = ""
  local press = menu(function()
    for _, name in ipairs({ "a", "b", "c" }) do
      if ui.button(name) then chosen = chosen .. name end
    end
  end)
  press("confirm")
  press("up")
  press("confirm")
  press("click", 640, 360)
  press("click", 10, 10)
  assert(chosen == "acb", chosen)
end)

test("left and right move along cards, and down leaves their row", function()
  local chosen
  local press = menu(function()
    chosen = ui.cards({ { title = "a" }, { title = "b" }, { title = "c" } }) or chosen
    if ui.button("Skip") then chosen = "skip" end
  end)
  press("right")
  press("right")
  press("confirm")
  assert(chosen == 3)
  press("down")
  press("confirm")
  assert(chosen == "skip")
end)

test("a slider follows a drag that began on its track", function()
  local value = 0.5
  local press = menu(function() value = ui.slider("Volume", value) end)
  press("click", 450, 360)
  assert(value == 0.5, "a click on its text moved it")
  for x, expected in pairs({ [640] = 0, [689] = 0.25, [2000] = 1 }) do
    tick({ click = true }, 700, 360)
    tick({ click = true }, x, 0)
    tick(nil, 0, 0)
    assert(value == expected, value)
  end
end)

test("the settings menu changes and reports the settings", function()
  local press, saved = menu(ui.settings), nil
  local on_change = settings.on_change
  settings.on_change = function(values) saved = values end
  press("left")
  press("up")
  press("confirm")
  settings.on_change = on_change
  assert(saved.master == 0.95 and saved.flashes == false)
end)

test("rebinding a key that is in use swaps the two", function()
  start()
  local w, space = control_names.number("keys", "w"), control_names.number("keys", "space")
  bindings.rebind("dash", w)
  settings.load(settings.values)
  local now = bindings.controls()
  assert(
    now.dash[1] == w and now.up[1] == space and now.up[2] == control_names.number("keys", "up")
  )
  assert(now.dash[2] == control_names.number("pad", "a"))
end)

test("every key has a name of its own, which survives in the settings", function()
  start()
  for scancode = 1, 511 do
    settings.load(nil)
    bindings.rebind("dash", scancode)
    settings.load(settings.values)
    assert(bindings.controls().dash[1] == scancode, scancode)
    assert(bindings.control_label("dash", "keyboard") ~= "", scancode)
  end
end)

test("the keys of ISO, Japanese, Brazilian and Korean keyboards have names", function()
  for name, scancode in pairs({ non_us_backslash = 100, ro = 135, yen = 137, hangul = 144 }) do
    assert(
      control_names.number("keys", name) == scancode
        and control_names.names[scancode] == "keys:" .. name
    )
  end
end)

test("a name that two keys share in SDL means the usual one", function()
  assert(control_names.parse("keys:return") == 40 and control_names.parse("keys:enter") == 40)
  assert(
    control_names.names[40] == "keys:return" and control_names.names[158] == "keys:scancode_158"
  )
  assert(control_names.parse("keys:\\") == 49 and control_names.parse("keys:#") == 50)
end)

test("damaged settings fall back to the defaults", function()
  start()
  settings.load({
    master = 0 / 0,
    shake = 3,
    music = 0.25,
    bindings = { dash = { keyboard = "keys:nope", pad = 4 }, 9 },
  })
  assert(
    settings.values.master == 1 and settings.values.shake == true and settings.values.music == 0.25
  )
  assert(bindings.controls().dash[1] == control_names.number("keys", "space"))
end)
