-- Finds, in Lua source that compiles, the table that a call was given and the line of each key.

--- A value as it is laid out in a file.
---@class Outline
---@field line integer of its key, or of itself if it has none
---@field entries table<any, Outline> those that are written out inside it

---@class Token
---@field text string
---@field line integer
---@field last integer the position of what closes it, or else its own

local lua_outline = {}

-- stylua: ignore start
local NESTING = {
  ["("] = 1, ["["] = 1, ["{"] = 1, ["function"] = 1, ["if"] = 1, ["do"] = 1, ["repeat"] = 1,
  [")"] = -1, ["]"] = -1, ["}"] = -1, ["end"] = -1, ["until"] = -1,
}
-- stylua: ignore end
local SEPARATORS = { [","] = true, [";"] = true }
local WORD = "^[%w_\128-\255]+"
---@type Token
local END = { text = "", line = 0, last = math.huge }

---@param source string
---@param first integer
---@return integer last the end of the token or comment that starts at `first`
local function token_end(source, first)
  local is_comment = source:sub(first, first + 1) == "--"
  local level = source:match("^%[(=*)%[", is_comment and first + 2 or first)
  if level then return select(2, source:find("]" .. level .. "]", first, true)) or #source end
  if is_comment then return source:find("\n", first, true) or #source end
  local quote = source:match("^[\"']", first)
  if not quote then
    return select(2, source:find(WORD, first)) or select(2, source:find("^==", first)) or first
  end
  local stop = source:find("[\\" .. quote .. "]", first + 1)
  while stop and source:sub(stop, stop) ~= quote do
    stop = source:find("[\\" .. quote .. "]", stop + 2)
  end
  return stop or #source
end

---@param source string with no byte order mark, and "\n" for each line break
---@return Token[]
function lua_outline.tokens(source)
  source = source:gsub("^#[^\n]*", "")
  local tokens, open = {}, {}
  local line, next_break, first = 1, source:find("\n", 1, true), source:find("%S")
  while first do
    while next_break and next_break < first do
      line, next_break = line + 1, source:find("\n", next_break + 1, true)
    end
    local last = token_end(source, first)
    local token = { text = source:sub(first, last), line = line, last = #tokens + 1 }
    if token.text:sub(1, 2) ~= "--" then table.insert(tokens, token) end
    if NESTING[token.text] == 1 then table.insert(open, token) end
    if NESTING[token.text] == -1 and open[1] then table.remove(open).last = token.last end
    first = source:find("%S", last + 1)
  end
  return setmetatable(tokens, { __index = function() return END end })
end

---@param token Token
---@return string? value if it is a string
local function string_in(token)
  local is_string = token.text:find("^[\"']") or token.text:find("^%[[=%[]")
  return is_string and assert(load("return " .. token.text))() or nil
end

---@param tokens Token[]
---@param first integer
---@param limit integer
---@return integer position of the next separator that is not nested, or else `limit`
local function item_end(tokens, first, limit)
  while first < limit and not SEPARATORS[tokens[first].text] do
    first = tokens[first].last + 1
  end
  return math.min(first, limit)
end

---@param tokens Token[]
---@param first integer
---@return any key nil if it is computed, or there is none
---@return integer value where that starts
local function read_key(tokens, first)
  local token, inner = tokens[first], tokens[first + 1]
  if inner.text == "=" then return token.text, first + 2 end
  if token.text ~= "[" then return nil, first end
  return token.last == first + 2 and (string_in(inner) or tonumber(inner.text)) or nil,
    token.last + 2
end

---@param tokens Token[]
---@param first integer where a value starts
---@return table<any, Outline>
local function entries_at(tokens, first)
  if tokens[first].text == "inherit" and tokens[first + 1].text == "." then first = first + 3 end
  while tokens[first].text == "(" do
    first = first + 1
  end
  local entries, count, limit = {}, 0, tokens[first].last
  local position = tokens[first].text == "{" and first + 1 or limit
  while position < limit do
    local key, value = read_key(tokens, position)
    if value == position then
      key, count = count + 1, count + 1
    end
    if key then
      entries[key] = { line = tokens[position].line, entries = entries_at(tokens, value) }
    end
    position = item_end(tokens, value, limit) + 1
  end
  return entries
end

--- Reads `"name" {`, `("name") {`, `("name", {`, `({` and so on.
---@param tokens Token[]
---@param first integer where a call's arguments start
---@return string? name its first argument, if that is a plain string
---@return integer? body where the argument with its fields starts
local function read_arguments(tokens, first)
  local token = tokens[first]
  if token.text == "{" or token.text == "(" and tokens[first + 1].text == "{" then
    return nil, first
  end
  if token.text ~= "(" then return string_in(token), string_in(token) and first + 1 end
  local stop = item_end(tokens, first + 1, token.last)
  return stop == first + 2 and string_in(tokens[first + 1]) or nil, stop + 1
end

---@param tokens Token[]
---@param line integer
---@return integer position of the first token that is not above the line
local function line_start(tokens, line)
  local low, high = 1, #tokens + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if tokens[middle].line < line then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

--- The call is known by its function, its first argument or, best, both. Where two fit as well as
--- each other, neither is taken.
---@param tokens Token[]
---@param line integer where the call's arguments start, which is the line that Lua gives it
---@param word string the function's name
---@param name string? its first argument
---@return Outline
function lua_outline.of_call(tokens, line, word, name)
  local best, best_fit = nil, 0
  local position = line_start(tokens, line)
  while tokens[position].line == line do
    local callee = tokens[position - 1].text
    local given, body = read_arguments(tokens, position)
    if body and callee:find(WORD) and (not given or given == name) then
      local fit = (callee == word and 1 or 0) + (given and 2 or 0)
      if fit >= best_fit then
        best, best_fit = fit > best_fit and body or nil, fit
      end
    end
    position = position + 1
  end
  return { line = line, entries = best and entries_at(tokens, best) or {} }
end

return lua_outline
