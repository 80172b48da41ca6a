-- How the board looks: the camera, the pieces' colours, and the marks on the cells.
local board = require("rules.board")
local combat = require("rules.combat")

local field = { WIDTH = 1024, HEIGHT = 640 }

local MOVE, ATTACK, INK = 0x4fa8ff, 0xff2e2e, 0x12161f

--- Fits the map into a box whose middle is this far from the screen's.
function field.frame(width, height, x, y)
  local _, _, right, bottom = map.bounds()
  local zoom = math.min(width / right, height / bottom)
  camera.set_zoom(zoom)
  camera.move_to(right / 2 - x / zoom, bottom / 2 - y / zoom)
end

function field.dress_pieces()
  for piece in world:each("Forces") do
    local is_acting = world.vars.order and world.vars.order.unit == piece
    piece.sprite = piece.art .. "_" .. piece.faction
    if not is_acting and piece:is("Units") then
      piece.angle = piece.faction == "red" and math.pi or 0
    end
    piece.color = piece.is_spent and not is_acting and 0x8088a0 or 0xffffff
  end
end

local function mark(cell, color)
  local x, y = board.center(cell)
  draw.rectangle(x - 7.5, y - 7.5, 15, 15, color, 0.5)
  draw.outline(x - 7.5, y - 7.5, 15, 15, 0xffffff, 0.55, 0.5)
end

local function draw_path(unit, path)
  local x, y = unit.x, unit.y
  for _, cell in ipairs(path) do
    local to_x, to_y = board.center(cell)
    draw.line(x, y, to_x, to_y, 0xffffff, 1, 2)
    draw.circle(to_x, to_y, cell == path[#path] and 2.5 or 1, 0xffffff)
    x, y = to_x, to_y
  end
end

--- Where the unit in hand can go and whom it can hit, and its way to the cursor.
function field.draw_choices()
  local unit, cursor = world.vars.selected, world.vars.cursor
  if not unit or not unit.alive then return end
  local paths = board.reach(unit)
  for cell in pairs(paths) do
    mark(cell, MOVE)
  end
  for target, attack in pairs(combat.attacks(unit)) do
    mark(board.cell_of(target), ATTACK)
    paths[board.cell_of(target)] = attack.path
  end
  draw_path(unit, paths[cursor] or {})
end

function field.draw_badges()
  for piece in world:each("Forces") do
    if piece.can_be_attacked and piece.health < piece.max_health then
      draw.rectangle(piece.x + 1.5, piece.y + 3, 6.5, 5, INK, 0.9)
      draw.text(piece.health, piece.x + 4.75, piece.y + 3, { size = 4.25, align = "center" })
    end
  end
  if world.vars.side == "blue" then draw.sprite("cursor", board.center(world.vars.cursor)) end
end

return field
