-- A box of text rows that the developer's tools fill and then draw.
local part = require("world.part")

---@class Row
---@field cells string[]
---@field color integer
---@field share number? of the panel's width, drawn as a bar behind the row
---@field height number
---@field paint fun(x: number, y: number, width: number)? draws the row in place of its cells

local SIZE, LINE, PADDING = 12, 16, 8

---@param session Session
return part(function(session)
  local draw = require("api.draw")(session)

  ---@class Panel
  ---@field width number
  ---@field private columns number[] where each cell starts; below zero, where it ends from the right
  ---@field private rows Row[]
  ---@field height number
  local Panel = {}
  Panel.__index = Panel

  Panel.LINE, Panel.MARGIN = LINE, 8
  Panel.TEXT, Panel.DIM, Panel.TITLE, Panel.BAD = 0xe6e9f0, 0x98a0b3, 0x7fd1ff, 0xff8f80
  Panel.BRIGHT, Panel.BACKGROUND, Panel.OPACITY = 0xffe27a, 0x0b0e16, 0.93

  ---@param width number
  ---@param columns number[]?
  ---@return Panel
  function Panel.new(width, columns)
    return setmetatable(
      { width = width, columns = columns or { 0 }, rows = {}, height = 2 * PADDING },
      Panel
    )
  end

  ---@private
  ---@param row Row
  function Panel:append(row)
    table.insert(self.rows, row)
    self.height = self.height + row.height
  end

  ---@param cells string[]
  ---@param color integer?
  ---@param share number?
  function Panel:add(cells, color, share)
    self:append({ cells = cells, color = color or Panel.TEXT, share = share, height = LINE })
  end

  ---@param height number
  ---@param paint fun(x: number, y: number, width: number)?
  function Panel:add_space(height, paint)
    self:append({ cells = {}, color = 0, height = height, paint = paint })
  end

  ---@param cells string[]
  function Panel:add_title(cells)
    if self.rows[1] then self:add_space(LINE / 2) end
    self:add(cells, Panel.TITLE)
  end

  --- Cuts text short at a whole character.
  ---@param text string
  ---@param width number
  ---@return string
  local function fitted(text, width)
    local shown = text:sub(1, 300):gsub("%c", " ")
    local ending, style = "", { size = SIZE }
    while #shown > 0 and draw.text_width(shown .. ending, style) > width do
      shown, ending = shown:gsub("[^\128-\191]?[\128-\191]*$", "", 1), "…"
    end
    return shown .. ending
  end

  ---@private
  ---@param row Row
  ---@param x number
  ---@param y number
  function Panel:draw_cells(row, x, y)
    local inner = self.width - 2 * PADDING
    for position, text in ipairs(row.cells) do
      local from, following = self.columns[position], row.cells[position + 1]
      local to = following and self.columns[position + 1] or inner + PADDING
      local room = from < 0 and inner
        or (to < 0 and inner + to - 5 * PADDING or to - PADDING) - from
      draw.text(
        fitted(text, room),
        x + (from < 0 and inner + from or from),
        y,
        { size = SIZE, color = row.color, align = from < 0 and "right" or "left" }
      )
    end
  end

  ---@param x number
  ---@param y number
  function Panel:draw(x, y)
    local inner = self.width - 2 * PADDING
    draw.rectangle(x, y, self.width, self.height, Panel.BACKGROUND, Panel.OPACITY)
    x, y = x + PADDING, y + PADDING
    for _, row in ipairs(self.rows) do
      if row.share then
        draw.rectangle(x - 2, y + 1, math.min(row.share, 1) * (inner + 4), LINE - 2, 0x2f6fa8, 0.55)
      end
      if row.paint then row.paint(x, y, inner) end
      self:draw_cells(row, x, y)
      y = y + row.height
    end
  end

  return Panel
end)
