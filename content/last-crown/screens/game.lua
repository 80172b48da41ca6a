local field = require("field.field")
local ground = require("field.ground")
local hud = require("screens.hud")
local menus = require("screens.menus")
local run = require("lib.run")
local saves = require("lib.saves")
local upgrades = require("lib.upgrades")
local warnings = require("lib.warnings")

local SECONDS_TO_TAKE_IT_IN = 1.5

---@param king Entity
local function follow(king)
  local x, y = camera.position()
  camera.move_to(x + (king.x - x) * 0.12, y + (king.y - y) * 0.12)
  camera.set_zoom(run.zoom())
end

---@param king Entity
local function offer_upgrades(king)
  local vars = world.vars
  vars.choices_owed, vars.offers = vars.choices_owed - 1, upgrades.offer(king)
  if vars.offers[1] then states.push("level_up") end
end

state "game" {
  simulates = true,
  vars = { mode = "survival" },

  enter = function(self)
    world.vars.mode, world.vars.auto_aim = self.mode, storage.get("auto-aim", true)
    camera.move_to(0, 0)
    camera.set_zoom(run.zoom())
    music.play("battle")
    field.build()
    world:spawn("king"):spawn("retinue")
    world:spawn(self.mode)
  end,

  update = function(self, dt)
    local vars, king = world.vars, run.king()
    vars.seconds = vars.seconds + dt
    vars.largest_crowd = math.max(vars.largest_crowd, world:count("foe"))
    if king then follow(king) end
    if vars.outcome then
      if vars.seconds > vars.outcome.since + SECONDS_TO_TAKE_IT_IN then states.push("game_over") end
    elseif king and vars.choices_owed > 0 then
      offer_upgrades(king)
    else
      menus.offer_pause("game", { mode = self.mode })
    end
  end,

  close = function(self)
    local is_fighting = states.top() == "game"
    if world.vars.outcome then
      if is_fighting then states.push("game_over") end
      return
    end
    -- The player has to hear of it if this save fails, whatever became of the last.
    world.vars.cannot_save = false
    if is_fighting then return menus.pause("game", { mode = self.mode }) end
    saves.keep()
  end,

  draw_ground = function()
    ground.draw()
    ground.draw_bounds()
  end,
  draw_world = function()
    warnings.draw()
    hud.mark_converts()
  end,
  draw = hud.draw,
}
