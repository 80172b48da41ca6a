-- A battle to watch. Its soldiers are fields alone, so no Lua runs for any of them.
local colors = require("lib.colors")
local ground = require("field.ground")
local menus = require("screens.menus")

-- Soldiers in all, and along each side of one square regiment.
local SIZES = {
  { soldiers = 1000, files = 5 },
  { soldiers = 3000, files = 10 },
  { soldiers = 10000, files = 10 },
  { soldiers = 30000, files = 25 },
  { soldiers = 100000, files = 25 },
}
local SPACING, ROOM = 13, 1.3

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
  { tag = "troy", side = -1, kinds = { "troy_hoplite", "troy_hoplite", "troy_archer" } },
  { tag = "rome", side = 1, kinds = { "rome_legionary", "rome_legionary", "rome_centurion" } },
}

--- An army is drawn up as a square of regiments.
---@param size table
---@return integer regiments
---@return integer rows
---@return number pitch from one regiment to the next
local function order_of_battle(size)
  local regiments = size.soldiers / 2 / (size.files * size.files)
  return regiments, math.ceil(math.sqrt(regiments)), size.files * SPACING * ROOM
end

---@param size table
---@param army table
---@param row integer
---@param depth integer regiments between it and the front
local function raise_regiment(size, army, row, depth)
  local _, rows, pitch = order_of_battle(size)
  local x, y = (depth + 0.3 + 0.2 * math.random()) * pitch, (row - rows / 2) * pitch
  local kind = army.kinds[math.random(#army.kinds)]
  for rank = 1, size.files do
    for file = 1, size.files do
      local back, along = rank + math.random() / 2, file + math.random() / 2
      world:spawn(kind, army.side * (x + back * SPACING), y + along * SPACING)
    end
  end
end

---@param size table
local function deploy(size)
  local regiments, rows = order_of_battle(size)
  for _, army in ipairs(ARMIES) do
    for number = 0, regiments - 1 do
      raise_regiment(size, army, number % rows, math.floor(number / rows))
    end
  end
end

--- Replaces losses at the rear, a regiment at a time.
---@param size table
local function reinforce(size)
  local _, rows = order_of_battle(size)
  for _, army in ipairs(ARMIES) do
    if size.soldiers / 2 - world:count(army.tag) >= size.files * size.files then
      raise_regiment(size, army, math.random(0, rows - 1), rows)
    end
  end
end

--- The new armies come a tick later, when the old ones' places are free.
---@param self table
local function clear_the_field(self)
  for soldier in world:each("extra") do
    soldier:remove()
  end
  local _, rows, pitch = order_of_battle(SIZES[self.size])
  self.is_deployed = false
  camera.move_to(0, 0)
  camera.set_zoom(560 / (rows * pitch))
  sound.play("horn_roman")
end

---@param dt number
local function steer_camera(dt)
  local zooming = (input.value("zoom_in") - input.value("zoom_out")) * 2 * dt + input.wheel() * 0.15
  camera.set_zoom(math.max(0.08, math.min(camera.zoom() * math.exp(zooming), 4)))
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
  vars = { size = 3, is_deployed = false },

  enter = function(self)
    music.play("battle")
    clear_the_field(self)
    camera.set_zoom(1)
  end,

  update = function(self, dt)
    if not self.is_deployed then deploy(SIZES[self.size]) end
    self.is_deployed = true
    reinforce(SIZES[self.size])
    local size = self.size
      + (input.pressed("more") and 1 or 0)
      - (input.pressed("fewer") and 1 or 0)
    if size ~= self.size and SIZES[size] then
      self.size = size
      clear_the_field(self)
    end
    steer_camera(dt)
    if world.tick % 9 == 0 then sound.play("clash", 0, math.random(-200, 200), 0.4) end
    menus.offer_pause("throng", { size = self.size })
  end,

  -- From far off, the armies show up better on darker ground.
  draw_ground = function()
    local left, top, right, bottom = camera.bounds()
    ground.draw()
    draw.rectangle(left, top, right - left, bottom - top, colors.ink, 0.5 - 0.5 * camera.zoom())
  end,

  draw = function()
    ui.at("top")
    ui.panel(function()
      ui.row(function()
        ui.label(grouped(world:count("extra")) .. " soldiers", { size = 30, color = colors.gold })
        ui.label(("%.1f ms a tick"):format(screen.tick_ms()), { size = 30 })
      end, { gap = 24 })
    end, { padding = 6 })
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
