-- Plays blue for `--bot` as a person would, by pointing and clicking. It thinks as the AI does.
local ai = require("ai")
local board = require("rules.board")

local TICKS_BETWEEN_PRESSES = 8

local function next_click(plan)
  if world.vars.selected ~= plan.piece then return board.cell_of(plan.piece) end
  if plan.target then return board.cell_of(plan.target) end
  return plan.path[#plan.path] or board.cell_of(plan.piece)
end

return function(actions, memory)
  memory.ticks = (memory.ticks or 0) + 1
  if memory.ticks % TICKS_BETWEEN_PRESSES ~= 0 or states.top() == "result" then return end
  if states.top() ~= "battle" then
    memory.cards_to_pass = (memory.cards_to_pass or 0) - 1
    actions[memory.cards_to_pass >= 0 and "right" or "confirm"] = true
  elseif world.vars.side == "blue" and not world.vars.order then
    local plan = ai.plan("blue")
    actions[plan and "click" or "end_turn"] = true
    if not plan then return end
    memory.cards_to_pass = plan.product and plan.product - 1
    return camera.to_screen(board.center(next_click(plan)))
  end
end
