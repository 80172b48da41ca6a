-- Finds the line of each key and item in valid JSON.
local json = require("util.json")

---@param source string
---@param first integer
---@return integer last the end of the token that starts at `first`
local function token_end(source, first)
  if source:sub(first, first) ~= '"' then
    return select(2, source:find("^[%w.+-]+", first)) or first
  end
  local stop = source:find('[\\"]', first + 1)
  while stop and source:sub(stop, stop) ~= '"' do
    stop = source:find('[\\"]', stop + 2)
  end
  return stop or #source
end

---@param source string with no byte order mark, and "\n" for each line break
---@return Outline
return function(source)
  local line, last = 1, 0
  ---@return string token empty at the end
  local function take()
    local gap, first = source:match("^([%s,:]*)()", last + 1)
    line, last = line + select(2, gap:gsub("\n", "")), token_end(source, first)
    return source:sub(first, last)
  end
  ---@param opening string
  ---@return table<any, Outline>
  local function read_entries(opening)
    local entries, count = {}, 0
    local token = (opening == "{" or opening == "[") and take() or ""
    while token ~= "" and token ~= "}" and token ~= "]" do
      count = count + 1
      local key, entry = opening == "{" and json.decode(token, "") or count, { line = line }
      entry.entries = read_entries(opening == "{" and take() or token)
      entries[key], token = entry, take()
    end
    return entries
  end
  return { line = 1, entries = read_entries(take()) }
end
