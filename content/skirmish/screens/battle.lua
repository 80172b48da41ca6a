local ai = require("ai")
local board = require("rules.board")
local field = require("view.field")
local hud = require("view.hud")
local orders = require("rules.orders")
local player = require("player")
local turns = require("rules.turns")

local TICKS_TO_THINK, TICKS_BEFORE_THE_RESULT = 12, 40

local function play_red()
  if hud.is_announcing() or world.tick % TICKS_TO_THINK ~= 0 then return end
  local plan = ai.plan("red")
  if not plan then
    turns.pass()
  elseif plan.product then
    turns.build(plan.piece, plan.piece.produces[plan.product])
  else
    orders.give(plan.piece, plan.path, plan.target)
  end
end

local function play(self)
  local vars, winner = world.vars, turns.winner()
  if vars.selected and not vars.selected.alive then vars.selected = false end
  if input.pressed("pause") and not (vars.selected and input.pressed("back")) then
    states.push("pause")
  elseif vars.order then
    orders.update()
  elseif winner then
    self.ticks_over = self.ticks_over + 1
    if self.ticks_over > TICKS_BEFORE_THE_RESULT then states.push("result", { winner = winner }) end
  elseif vars.side == "red" then
    play_red()
  else
    player.act()
  end
end

local function arrange()
  field.frame(field.WIDTH, field.HEIGHT, -112, 24)
  field.dress_pieces()
end

state "battle" {
  simulates = true,
  vars = { cursor = {}, ticks_over = 0 },
  enter = function()
    map.load("two-bridges")
    turns.pass()
    world.vars.cursor = board.cell_of(turns.pieces("blue", "Forces")[1])
    arrange()
  end,
  update = function(self)
    player.move_cursor(self.cursor)
    play(self)
    arrange()
  end,
  draw_ground = field.draw_choices,
  draw_world = field.draw_badges,
  draw = hud.draw,
}
