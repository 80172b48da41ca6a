-- Writes a file that returns a random function, which waits, logs with `see`, and may end in an error.
--
-- In a rule, <name> is a random choice among that name's rules, $kind is a local of that kind, and
-- @kind declares one. A declaration takes effect at the next `!`; `«` and `»` enclose a scope.
local RULES = require("tests.fuzz.waits.rules")

local NAMES = { "a", "b", "c", "x", "self", "été", "größe", "_", "frame", "state", "n1" }
local LITERALS = { number = "3", text = '("abc")', list = "({ 4, 5 })", box = "Box.new(2)" }
local DEEPEST = 5

local function pick(list) return list[math.random(#list)] end

--- The locals in scope, the innermost last, and what the enclosing function allows.
local locals, context, label_count

local function visible(kind, is_assigned)
  local found, hidden = {}, {}
  for position = #locals, 1, -1 do
    local variable = locals[position]
    local is_allowed = not is_assigned or position > context.first_assignable
    if variable.kind == kind and is_allowed and not hidden[variable.name] then
      table.insert(found, variable.name)
    end
    hidden[variable.name] = true
  end
  return found[1] and pick(found)
end

local expand

local function block(depth)
  local statements = {}
  for position = 1, math.random(depth == 0 and 6 or 2) do
    statements[position] = expand("statement", depth) .. pick({ "\n", "\n", ";\n", "; " })
  end
  return table.concat(statements):gsub("\n$", "") .. " "
end

local function within(changes, depth)
  local outer = context
  context = setmetatable(changes, { __index = outer })
  local text = block(depth)
  context = outer
  return text
end

local SPECIAL = { block = block }

function SPECIAL.loop(depth) return within({ is_loop = true }, depth) end

-- Lua does not say whether `a + f()` reads a local before or after `f` assigns it, so a function that
-- expressions call leaves the locals around it alone.
function SPECIAL.pure_body(depth)
  return within({ is_loop = false, is_vararg = false, first_assignable = #locals }, depth)
end

function SPECIAL.vararg_body(depth)
  return within({ is_loop = false, is_vararg = true, first_assignable = #locals }, depth)
end

function SPECIAL.method_body(depth)
  table.insert(locals, { name = "self", kind = "other" })
  return SPECIAL.vararg_body(depth)
end

function SPECIAL.action_body(depth) return within({ is_loop = false, is_vararg = false }, depth) end

function SPECIAL.target() return visible("number", true) or "total" end

-- Nor does it say which value a name keeps if one statement assigns it twice.
function SPECIAL.targets()
  local first, second = SPECIAL.target(), SPECIAL.target()
  return first .. ", " .. (second == first and "shelf.inner.n" or second)
end

function SPECIAL.dots() return context.is_vararg and "..." or "slow(1, nil)" end

function SPECIAL.result(depth)
  local outer = context
  context = setmetatable({ is_vararg = false }, { __index = outer })
  local text = expand("number", depth)
  context = outer
  return text
end

function SPECIAL.leave() return context.is_loop and "break" or "see('stay')" end

function SPECIAL.action() return context.first_assignable == 0 and visible("action") or "nothing" end

function SPECIAL.fault(depth) return expand(math.random(4) == 1 and "mistake" or "simple", depth) end

function expand(name, depth)
  if SPECIAL[name] then return SPECIAL[name](depth) end
  local rules = assert(RULES[name], name)
  if name == "statement" and (depth >= 3 or math.random(3) == 1) then rules = RULES.simple end
  local rule = depth > DEEPEST and rules ~= RULES.simple and rules[1] or pick(rules)
  local pending, scopes = {}, {}
  label_count = label_count + 1
  rule = rule
    :gsub("LABEL", "l" .. label_count)
    :gsub("«", "\1")
    :gsub("»", "\2")
    :gsub("<(%l[%l_]+)>", "\3%1\4")
  return (
    rule:gsub("([\1\2\3$@!])([%l_]*)\4?", function(sign, word)
      if sign == "\3" then return expand(word, depth + 1) end
      if sign == "$" then return visible(word) or LITERALS[word] or "slow" end
      if sign == "@" then
        table.insert(pending, { name = pick(NAMES), kind = word })
        return pending[#pending].name
      end
      if sign == "\1" then table.insert(scopes, #locals) end
      for position = sign == "\2" and table.remove(scopes) + 1 or math.huge, #locals do
        locals[position] = nil
      end
      while sign == "!" and pending[1] do
        table.insert(locals, table.remove(pending, 1))
      end
      return word
    end)
  )
end

return function()
  locals, label_count = {}, 0
  context = { is_loop = false, is_vararg = true, first_assignable = 0 }
  local source = expand("file", -1)
  return math.random(5) == 1 and source:gsub("\n", "\r\n") or source
end
