-- A battle to watch. Its soldiers are fields alone, so no Lua runs for any of them.
local colors = require("lib.colors")
local ground = require("field.ground")
local menus = require("screens.menus")

local SIZES = { 1000, 3000, 10000, 30000, 100000 }
local MOST_ARRIVALS_A_TICK = 400

tag "extra" {
  radius = 6,
  separation = 0.3,
  move = "chase",
  speed = 40,
  max_health = 20,
  contact_damage = 4,
  rehit = 0.8,
}
tag "troy" { tags = { "extra" }, faction = "trojans" }
tag "rome" { tags = { "extra" }, faction = "romans" }

entity "troy_hoplite" { tags = { "troy" }, sprite = "hoplite" }
entity "troy_archer" { tags = { "troy" }, sprite = "archer", speed = 46 }
entity "rome_legionary" { tags = { "rome" }, sprite = "legionary" }
entity "rome_centurion" { tags = { "rome" }, sprite = "centurion", speed = 46 }

local ARMIES = {
  { tag = "troy", side = -1, kinds = { "troy_hoplite", "troy_archer" } },
  { tag = "rome", side = 1, kinds = { "rome_legionary", "rome_centurion" } },
}

--- How far the battle reaches from its middle, across.
---@param self table
---@return number
local function reach(self) return 13 * math.sqrt(SIZES[self.size]) end

--- Fills each army's ranks, from `nearest` of the way back to the rear.
---@param self table
---@param most number
---@param nearest number
local function recruit(self, most, nearest)
  local far = reach(self)
  for _, army in ipairs(ARMIES) do
    for _ = 1, math.min(SIZES[self.size] / 2 - world:count(army.tag), most) do
      local y = (math.random() - 0.5) * far * 1.05
      local depth = nearest + (1 - nearest) * math.random()
      local x = army.side * far * depth + math.sin(y / far * 9) * far * 0.05
      world:spawn(army.kinds[math.random() < 0.85 and 1 or 2], x, y)
    end
  end
end

---@param self table
local function muster(self)
  for soldier in world:each("extra") do
    soldier:remove()
  end
  self.must_muster = true
  camera.move_to(0, 0)
  camera.set_zoom(600 / reach(self))
  sound.play("horn_roman")
end

---@param dt number
local function steer_camera(dt)
  local zooming = (input.value("zoom_in") - input.value("zoom_out")) * 2 * dt + input.wheel() * 0.15
  camera.set_zoom(math.max(0.1, math.min(camera.zoom() * math.exp(zooming), 4)))
  local x, y = camera.position()
  local across, down = input.move()
  local step = 700 * dt / camera.zoom()
  camera.move_to(x + across * step, y + down * step)
end

---@param count number
---@return string
local function grouped(count) return (tostring(count):gsub("(%d)(%d%d%d)$", "%1,%2")) end

state "throng" {
  simulates = true,
  vars = { size = 3, must_muster = false },

  enter = function(self)
    music.play("battle")
    muster(self)
    camera.set_zoom(1)
  end,

  update = function(self, dt)
    -- A tick after the old armies left, when their places are free.
    if self.must_muster then recruit(self, math.huge, 0.04) end
    self.must_muster = false
    recruit(self, MOST_ARRIVALS_A_TICK, 0.9)
    local size = self.size
      + (input.pressed("more") and 1 or 0)
      - (input.pressed("fewer") and 1 or 0)
    if size ~= self.size and SIZES[size] then
      self.size = size
      muster(self)
    end
    steer_camera(dt)
    if world.tick % 9 == 0 then sound.play("clash", 0, math.random(-200, 200), 0.4) end
    menus.offer_pause("throng", { size = self.size })
  end,

  draw_ground = ground.draw,

  draw = function()
    ui.at("top")
    ui.panel(function()
      ui.row(function()
        ui.label(grouped(world:count("extra")) .. " soldiers", { size = 30, color = colors.gold })
        ui.label(("%.1f ms a tick"):format(screen.tick_ms()), { size = 30 })
      end, { gap = 24 })
    end, { padding = 12 })
    local label = input.label
    ui.at("bottom")
    ui.panel(function()
      local hint = "%s / %s  Fewer or more     %s / %s  Zoom     %s  Pause"
      ui.label(
        hint:format(
          label("fewer"),
          label("more"),
          label("zoom_out"),
          label("zoom_in"),
          label("pause")
        ),
        { size = 20 }
      )
    end, { padding = 10 })
  end,
}
