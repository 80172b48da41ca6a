-- Tells statics by their content, so that one can be found again in a list that an edit has changed.
--
-- A mark is four bytes that stand for something. A likeness is a row of marks, one for each part. A mark
-- whose first byte is odd stands for text, such as a name, which says more than a number does.
local C = require("native")
local closures = require("native.closures")
local ffi = require("ffi")
local order = require("lang.order")

local likeness = {}

local MARK = 4
--- How far into an item its likeness looks.
local GLANCE = { depth = 3, size = 64 }
local THOROUGH = { depth = 16, size = math.huge }
-- A mark that more items than this share says nothing of which is which.
local COMMON, WEIGHT_OF_TEXT = 32, 4
--- A longer list has one mark for each item.
local LONG = 2000

local word = ffi.new("uint64_t[1]")

---@param text string
---@param is_text boolean?
---@return string
function likeness.mark(text, is_text)
  word[0] = C.hash_bytes(text, #text, 0) * 2 + (is_text and 1 or 0)
  return ffi.string(word, MARK)
end

---@param value any
---@return string
local function spelling(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  return order.is_object(value) and type(value) or type(value) .. tostring(value)
end

local of_static

--- Something that has its name from elsewhere counts by that name, not by its content.
---@param statics Statics
---@param holder integer
---@param value any
---@param reach table
---@param depth integer
---@return string
local function of_value(statics, holder, value, reach, depth)
  local number = order.is_object(value) and statics.numbers[value]
  if not number then return spelling(value) end
  if statics.parents[number] == holder then
    return depth > 0 and of_static(statics, number, reach, depth - 1) or ""
  end
  if statics.edges[number] == "value" then number = statics.parents[number] end
  return type(statics.keys[number]) == "string" and statics.keys[number] or ""
end

---@param statics Statics
---@param number integer
---@param reach table
---@param depth integer
---@return string likeness
function of_static(statics, number, reach, depth)
  local object = statics.objects[number]
  if statics:code_of(object) then return closures.marks(object) end
  if not statics:is_recorded(number) or statics:size(number) > reach.size then return "" end
  local marks, is_step = {}, getmetatable(object) == "step"
  for key, value in next, (statics:content(number, true)) do
    -- A step knows its line, which is no part of it.
    if not (is_step and key == "where") then
      local entry = spelling(key) .. "=" .. of_value(statics, number, value, reach, depth)
      marks[#marks + 1] = likeness.mark(entry, type(value) == "string")
    end
  end
  table.sort(marks)
  return table.concat(marks)
end

--- Text that differs if an edit has changed a value that a static started with.
---@param statics Statics
---@param holder integer
---@param value any
---@return string
function likeness.of_start(statics, holder, value)
  local number = order.is_object(value) and statics.numbers[value]
  local is_elsewhere = number and statics.parents[number] ~= holder
  if number and is_elsewhere and type(statics.keys[number]) == "number" then
    return of_static(statics, number, GLANCE, GLANCE.depth)
  end
  return of_value(statics, holder, value, THOROUGH, THOROUGH.depth)
end

--- The values that a static's children by one kind of edge are found among.
---@param statics Statics
---@param holder integer
---@param edge Edge
---@return any[]
local function row_of(statics, holder, edge)
  local row, code = {}, statics:code_of(statics.objects[holder])
  for position, inner in ipairs(edge == "inner" and code and code.inner or {}) do
    row[position] = inner.sample
  end
  if edge == "inner" then return row end
  local content = statics:content(holder, true)
  if edge == "item" then return table.move(content, 1, statics.list_length(content), 1, row) end
  for key in order.pairs(content) do
    if order.is_object(key) then row[#row + 1] = key end
  end
  return row
end

---@type table<Statics, table<string, string[]>>
local known = setmetatable({}, { __mode = "k!" })

--- The likeness of each value in a row.
---@param statics Statics
---@param holder integer
---@param edge Edge
---@return string[]
function likeness.of_row(statics, holder, edge)
  known[statics] = known[statics] or {}
  local likenesses = known[statics][edge .. holder]
  if likenesses then return likenesses end
  likenesses = row_of(statics, holder, edge)
  local is_long = #likenesses > LONG
  for position, value in ipairs(likenesses) do
    local number = order.is_object(value) and statics.numbers[value]
    local marks = number and of_static(statics, number, GLANCE, GLANCE.depth)
    likenesses[position] = marks and not is_long and marks
      or likeness.mark(marks or spelling(value))
  end
  known[statics][edge .. holder] = likenesses
  return likenesses
end

---@param old string[]
---@param new string[]
---@param places table<integer, integer>
---@param is_taken table<integer, boolean>
local function match_equals(old, new, places, is_taken)
  local first, following = {}, {}
  for place = #new, 1, -1 do
    following[place], first[new[place]] = first[new[place]], place
  end
  -- Where some of several equal ones were edited, the others have stayed where they were.
  for position = 1, #old == #new and #old or 0 do
    if old[position] == new[position] then
      places[position], is_taken[position] = position, true
    end
  end
  for position, marks in ipairs(old) do
    while not places[position] and first[marks] do
      local place = first[marks]
      first[marks] = following[place]
      if not is_taken[place] then
        places[position], is_taken[place] = place, true
      end
    end
  end
end

---@param row string[]
---@return table<string, integer[]> positions by mark
local function by_mark(row)
  local positions = {}
  for position, marks in ipairs(row) do
    for at = 1, #marks, MARK do
      local mark = marks:sub(at, at + MARK - 1)
      positions[mark] = positions[mark] or {}
      table.insert(positions[mark], position)
    end
  end
  return positions
end

---@param a table
---@param b table
---@return boolean
local function is_better(a, b)
  if a.score ~= b.score then return a.score > b.score end
  if a.distance ~= b.distance then return a.distance < b.distance end
  return a.from < b.from or a.from == b.from and a.to < b.to
end

--- Pairs off those that share a mark which no others have, the likest first.
---@param old string[]
---@param new string[]
---@param places table<integer, integer>
---@param is_taken table<integer, boolean>
local function match_similar(old, new, places, is_taken)
  local olds, news, candidates = by_mark(old), by_mark(new), {}
  for from, marks in ipairs(old) do
    local by_place = {}
    for at = 1, places[from] and 0 or #marks, MARK do
      local mark = marks:sub(at, at + MARK - 1)
      local holders, weight = news[mark] or {}, mark:byte() % 2 == 1 and WEIGHT_OF_TEXT or 1
      for _, to in ipairs(#holders <= COMMON and holders or {}) do
        if not by_place[to] then
          by_place[to] = { from = from, to = to, score = 0, distance = math.abs(to - from) }
          table.insert(candidates, by_place[to])
        end
        by_place[to].score = by_place[to].score + weight / math.max(#holders, #olds[mark])
        by_place[to].is_telling = by_place[to].is_telling or #holders == 1 and #olds[mark] == 1
      end
    end
  end
  table.sort(candidates, is_better)
  for _, candidate in ipairs(candidates) do
    if candidate.is_telling and not places[candidate.from] and not is_taken[candidate.to] then
      places[candidate.from], is_taken[candidate.to] = candidate.to, true
    end
  end
end

--- Those that were rewritten in place follow whatever was before them.
---@param old string[]
---@param new string[]
---@param places table<integer, integer>
---@param is_taken table<integer, boolean>
---@param is_strict boolean only where as many are left over on each side
local function match_places(old, new, places, is_taken, is_strict)
  local position, place = 1, 1
  while old[position] do
    local olds, news = 0, 0
    while old[position + olds] and not places[position + olds] do
      olds = olds + 1
    end
    while olds > 0 and new[place + news] and not is_taken[place + news] do
      news = news + 1
    end
    for step = 0, (is_strict and olds ~= news) and -1 or math.min(olds, news) - 1 do
      places[position + step], is_taken[place + step] = place + step, true
    end
    position, place = position + olds + 1, (places[position + olds] or 0) + 1
  end
end

--- Where each of a row's values is in its edited form. One that was deleted has no place.
---@param old string[]
---@param new string[]
---@param is_code boolean for which a guess would run the wrong function
---@return table<integer, integer> places
function likeness.align(old, new, is_code)
  local places, is_taken = {}, {}
  match_equals(old, new, places, is_taken)
  if #old <= LONG and #new <= LONG then match_similar(old, new, places, is_taken) end
  match_places(old, new, places, is_taken, is_code)
  return places
end

likeness.row_of = row_of

return likeness
