-- Writes a twin's expressions. Each gives its text, after the statements for any sites inside it.
local Assembly = require("lang.waiting.assembly")

local expressions = {}

-- stylua: ignore
local OPERATORS = {
  add = "+", sub = "-", mul = "*", div = "/", mod = "%", pow = "^", concat = "..",
  eq = "==", ne = "~=", lt = "<", le = "<=", gt = ">", ge = ">=", ["and"] = "and", ["or"] = "or",
  unm = "-", len = "#", ["not"] = "not",
}
local CONSTANTS = { Nil = "nil", True = "true", False = "false" }
local at = Assembly.at

---@type table<string, fun(assembly: TwinCode, node: Syntax, count: integer|"all"): string>
local writers = {}

---@param assembly TwinCode
---@param node Syntax
---@param count integer|"all"|nil how many values are wanted of it; by default one
---@return string
local function write(assembly, node, count)
  return CONSTANTS[node.tag] or writers[node.tag](assembly, node, count or 1)
end
expressions.write = write

--- Whether it has the same value however long the function waits before reading it.
---@param node Syntax
---@return boolean
local function is_steady(node)
  if node.variable then return not Assembly.is_cell(node.variable) end
  return CONSTANTS[node.tag] ~= nil or node.tag == "Number" or node.tag == "String"
end

--- Works it out now, into a register.
---@param assembly TwinCode
---@param node Syntax
---@return string
local function stored(assembly, node)
  local text = assembly:scope(function() return write(assembly, node) end)
  local register = assembly:temporary()
  assembly:emit("%s=%s;", register, text)
  return register
end

---@param assembly TwinCode
---@param node Syntax
---@return string
local function pinned(assembly, node) return (is_steady(node) and write or stored)(assembly, node) end

--- Keeps Lua's order: what comes before a site is worked out before it.
---@param assembly TwinCode
---@param nodes Syntax[]
---@param last_count integer|"all"|nil
---@return string[]
local function operands(assembly, nodes, last_count)
  local texts, last_site = {}, 0
  for position, node in ipairs(nodes) do
    if assembly:has_site(node) then last_site = position end
  end
  for position, node in ipairs(nodes) do
    texts[position] = position < last_site and pinned(assembly, node)
      or write(assembly, node, position == #nodes and last_count or 1)
  end
  return texts
end
expressions.operands = operands

--- A list of expressions, of which `count` values are wanted.
---@param assembly TwinCode
---@param nodes Syntax[]
---@param count integer|"all"
---@return string
function expressions.list(assembly, nodes, count)
  local last_count = count == "all" and count or math.max(count - #nodes + 1, 1)
  return table.concat(operands(assembly, nodes, last_count), ",")
end

--- Only a name can be indexed or called with no parentheses round it.
---@param text string
---@return string
local function prefix(text) return text:find('^["%d.]') and "(" .. text .. ")" or text end

---@param holder string
---@param key Syntax
---@param key_text string
---@return string
function expressions.indexed(holder, key, key_text)
  return ("%s%s[%s]"):format(prefix(holder), at(key), key_text)
end

function writers.Number(_, node) return node[1] end

function writers.String(_, node)
  return '"'
    .. node[1]:gsub('[%c"\\]', function(byte) return ("\\%03d"):format(byte:byte()) end)
    .. '"'
end

function writers.Dots() return "\3spread(\3dots)" end

function writers.Id(_, node)
  if not node.variable then return at(node) .. node[1] end
  return node.variable.register .. (Assembly.is_cell(node.variable) and "()" or "")
end

function writers.Paren(assembly, node) return "(" .. write(assembly, node[1]) .. ")" end

function writers.Index(assembly, node)
  local texts = operands(assembly, node)
  return expressions.indexed(texts[1], node[2], texts[2])
end

function writers.Op(assembly, node)
  local operator, left, right = assert(OPERATORS[node[1]]), node[2], node[3]
  if not right then return operator .. " " .. write(assembly, left) end
  if (operator == "and" or operator == "or") and assembly:has_site(right) then
    local register, skip = stored(assembly, left), assembly:label()
    assembly:emit("if %s %s then goto %s end ", operator == "and" and "not" or "", register, skip)
    assembly:scope(function() assembly:emit("%s=%s;", register, write(assembly, right)) end)
    assembly:emit("::%s:: ", skip)
    return register
  end
  -- LuaJIT reads a local for a sum only after the other side, which may have changed it.
  local texts = left.variable
      and operator ~= ".."
      and { write(assembly, left), write(assembly, right) }
    or operands(assembly, { left, right })
  return ("%s %s %s%s"):format(texts[1], operator, at(right), texts[2])
end

function writers.Table(assembly, node)
  local parts = {}
  for _, item in ipairs(node) do
    table.insert(parts, item.tag == "Pair" and item[1] or item)
    if item.tag == "Pair" then table.insert(parts, item[2]) end
  end
  local ends_in_list = node[1] and node[#node].tag ~= "Pair"
  local texts, items, place = operands(assembly, parts, ends_in_list and "all" or 1), {}, 1
  for position, item in ipairs(node) do
    items[position] = item.tag == "Pair" and ("[%s]=%s"):format(texts[place], texts[place + 1])
      or texts[place]
    place = place + (item.tag == "Pair" and 2 or 1)
  end
  return "{" .. table.concat(items, ",") .. "}"
end

--- A closure of the original code, so that it is like any other: named, saved and given a twin.
function writers.Function(_, node)
  local captured = {}
  for name, variable in pairs(node.captures) do
    table.insert(captured, ('["%s"]=%s'):format(name, variable.register))
  end
  table.sort(captured)
  return ("\3close(\3function,%d,{%s})"):format(node.position, table.concat(captured, ","))
end

---@param node Syntax
---@return string
local function spelling(node)
  if node.tag == "Index" and node[2].tag == "String" then
    return spelling(node[1]) .. "." .. node[2][1]
  end
  return node.tag == "Id" and node[1] or "?"
end

--- Finds the callee, and gives Lua's own message if there is none.
---@param assembly TwinCode
---@param node Syntax
---@return string callee
---@return string? receiver
local function found_callee(assembly, node)
  local target = node[1]
  if node.tag == "Invoke" then
    local receiver = prefix(pinned(assembly, target))
    local callee, name = assembly:temporary(), node[2][1]
    assembly:emit("%s%s=%s.%s or %s:%s();", at(node[2]), callee, receiver, name, receiver, name)
    return callee, receiver
  end
  if target.tag == "Index" and target[2].tag == "String" then
    local field = assembly:scope(function()
      local holder = pinned(assembly, target[1])
      return expressions.indexed(holder, target[2], write(assembly, target[2]))
    end)
    local callee = assembly:temporary()
    assembly:emit("%s=%s or %s();", callee, field, field)
    return callee
  end
  local is_name = target.tag == "Id" and (not target.variable or is_steady(target))
  if not is_name then return stored(assembly, target) end
  local name = write(assembly, target)
  assembly:emit("if not %s then %s() end ", name, name)
  return name
end

--- A call that goes to the callee's twin, if it has one.
---@param assembly TwinCode
---@param node Syntax
---@return string
function expressions.twin_call(assembly, node)
  return assembly:scope(function()
    local callee, receiver = found_callee(assembly, node)
    local arguments = { "false", callee, receiver }
    local given = { unpack(node, node.tag == "Invoke" and 3 or 2) }
    if given[1] then table.insert(arguments, expressions.list(assembly, given, "all")) end
    return ("\3twins[%s](%s)"):format(callee, table.concat(arguments, ","))
  end)
end

---@param assembly TwinCode
---@param node Syntax
---@return boolean
function expressions.is_site(assembly, node)
  return node.tag == "Invoke" or node.tag == "Call" and not assembly.is_safe(node[1])
end

function writers.Call(assembly, node, count)
  if not expressions.is_site(assembly, node) then
    local callee = write(assembly, node[1])
    return ("%s(%s)"):format(callee, expressions.list(assembly, { unpack(node, 2) }, "all"))
  end
  local callee = spelling(node[1]) .. (node.tag == "Invoke" and ":" .. node[2][1] or "")
  local results = assembly:site(node, callee, expressions.twin_call(assembly, node), count)
  return count == "all" and "\3spread(" .. results[1] .. ")" or table.concat(results, ",")
end
writers.Invoke = writers.Call

return expressions
