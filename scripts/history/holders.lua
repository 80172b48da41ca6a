-- Follows what a game's values hold, for the jobs that need more than writing them down.
local cells = require("lang.cells")
local names = require("history.names")
local order = require("lang.order")

local holders = {}

--- Calls `visit` with each value that one holds, its key, and whether it is a key's value.
---@param statics Statics
---@param holder any
---@param visit fun(value: any, key: any, is_entry: boolean?)
function holders.each_held(statics, holder, visit)
  if statics:code_of(holder) then
    for index, name in ipairs(cells.names(holder)) do
      visit(select(2, debug.getupvalue(holder, index)), name)
    end
  elseif type(holder) == "table" then
    visit(debug.getmetatable(holder), "metatable")
    for key, value in order.pairs(holder) do
      visit(value, key, true)
    end
  end
end

--- Words for where a value is held.
---@param statics Statics
---@param roots { title: string, value: any }[] the state that no static holds
---@param wanted any
---@return string
function holders.path_to(statics, roots, wanted)
  if statics.numbers[wanted] then return names.title_of(statics, statics.numbers[wanted]) end
  local found, routes = {}, {}
  local function reach(value, route)
    if not order.is_object(value) or routes[value] or statics.numbers[value] then return end
    routes[value], found[#found + 1] = route, value
  end
  local function open(holder, route)
    holders.each_held(statics, holder, function(value, key, is_entry)
      local suffix = is_entry and names.of_key(key) or type(holder) == "table" and "'s metatable"
      reach(value, { from = route, text = suffix or ("'s local " .. key) })
      if is_entry then reach(key, { from = route, text = "[a key]" }) end
    end)
  end
  local function search()
    for _, holder in ipairs(found) do
      if routes[wanted] then return end
      open(holder, routes[holder])
    end
  end
  for _, root in ipairs(roots) do
    reach(root.value, { text = root.title })
  end
  search()
  for _, number in ipairs(statics.variables) do
    reach(cells.get(statics.objects[number]), { static = number })
  end
  for _, number in ipairs(statics:changed_tables()) do
    open(statics.objects[number], { static = number })
  end
  search()
  local words, route = {}, routes[wanted]
  while route do
    table.insert(words, 1, route.text or names.title_of(statics, route.static))
    if words[12] then table.remove(words, 2) end
    route = route.from
  end
  return table.concat(words)
end

return holders
