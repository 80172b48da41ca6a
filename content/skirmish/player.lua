-- Turns the mouse, keys and pad into the cursor's moves and blue's orders.
local board = require("rules.board")
local combat = require("rules.combat")
local hud = require("view.hud")
local orders = require("rules.orders")
local turns = require("rules.turns")

local player = {}

local REPEAT_AFTER, REPEAT_EVERY = 14, 5

local function pointed_cell() return board.cell(map.cell(input.pointer_in_world())) end

local function axis(less, more) return (input.down(more) and 1 or 0) - (input.down(less) and 1 or 0) end

---@param memory table kept between ticks
function player.move_cursor(memory)
  local vars, x, y = world.vars, input.pointer()
  if memory.pointer_x and (x ~= memory.pointer_x or y ~= memory.pointer_y) then
    vars.cursor = pointed_cell() or vars.cursor
  end
  local across, down = axis("left", "right"), axis("up", "down")
  local is_same_way = across == memory.across and down == memory.down
  memory.held = is_same_way and memory.held + 1 or 0
  memory.pointer_x, memory.pointer_y, memory.across, memory.down = x, y, across, down
  if memory.held == 0 or memory.held >= REPEAT_AFTER and memory.held % REPEAT_EVERY == 0 then
    local column, row = board.place(vars.cursor)
    vars.cursor = board.cell(column + across, row + down) or vars.cursor
  end
end

local function pick_up(piece)
  local is_ready = piece and piece.faction == "blue" and not piece.is_spent
  world.vars.selected = is_ready and piece:is("Units") and piece or false
  if is_ready and piece:is("Factory") then states.push("build", { works = piece }) end
  if is_ready then sound.play("select") end
end

local function choose(cell)
  local unit, piece = world.vars.selected, board.piece_at(cell)
  world.vars.cursor = cell
  local attack = unit and piece and combat.attacks(unit)[piece]
  local path = attack and attack.path or unit and board.reach(unit)[cell]
  if path then return orders.give(unit, path, attack and piece or nil) end
  pick_up(piece)
end

local function pick_next_unit()
  local units, start = turns.pieces("blue", "Units"), 0
  for position, unit in ipairs(units) do
    if unit == world.vars.selected then start = position end
  end
  for step = 0, #units - 1 do
    local unit = units[(start + step) % #units + 1]
    if not unit.is_spent then
      world.vars.cursor = board.cell_of(unit)
      return pick_up(unit)
    end
  end
end

function player.act()
  local is_click = input.pressed("click")
  if input.pressed("end_turn") or is_click and hud.is_over_end_turn() then
    turns.pass()
  elseif input.pressed("cancel") or input.pressed("back") then
    world.vars.selected = false
  elseif input.pressed("next_unit") then
    pick_next_unit()
  elseif input.pressed("confirm") then
    choose(world.vars.cursor)
  elseif is_click and pointed_cell() then
    choose(pointed_cell())
  end
end

return player
