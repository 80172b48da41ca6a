-- The code of a twin as it is being written, and the locals that are in scope.
--
-- A site is a call that may wait. Whatever holds one is flattened into labels and gotos, with its locals
-- declared at the top, so that a resume can jump to just after the call. The locals are copied to a
-- frame only when the call does wait.

--- A site, as plain data. A frame holds its own, so that an edited function can find the place again.
---@class Site
---@field number integer
---@field key string its loops and callee, and which of the calls with those it is
---@field text string? its loops and the whole call, if no other site has the same
---@field names string[] the locals, in the order that the frame has them

--- A local of the generated code that a site saves.
---@class Register
---@field text string
---@field name string what a frame knows it by
---@field variable Variable? unless it is needed whatever follows

---@class Loop
---@field exit string? its label, if it is flattened
---@field kind string
---@field offset integer
---@field iteration string? the registers of a generic for's iterator and state

---@class TwinCode
---@field tree Syntax
---@field is_safe fun(callee: Syntax): boolean whether a call is certain not to wait
---@field statement Syntax the one being written
---@field loops Loop[]
---@field live Register[]
---@field sites Site[]
---@field needed table<Site, table<string, boolean>> the names that each cannot resume without
---@field private prefix string no name in the source starts with it
---@field private code (string|fun(): string)[]
---@field private resumes string[]
---@field private hoisted table<string, boolean>
---@field private in_scope table<string, boolean>
---@field private scoped string[]
---@field private labels integer
---@field private widest integer
---@field private next_resumes string the label of the ways back that have yet to be written
local Assembly = {}
Assembly.__index = Assembly

local SITES_IN_A_LOT, FIRST_RESUMES = 16, "\3resumes"

--- A frame has its site at 0, then its function, the frame of its caller, and its locals.
Assembly.SITE, Assembly.FUNCTION, Assembly.CALLER, Assembly.FIRST_LOCAL = 0, 1, 2, 3

---@param tree Syntax
---@param source string
---@param is_safe fun(callee: Syntax): boolean
---@return TwinCode
function Assembly.new(tree, source, is_safe)
  local self = { tree = tree, is_safe = is_safe, prefix = "__", labels = 0, widest = 0 }
  while source:find(self.prefix, 1, true) do
    self.prefix = self.prefix .. "x"
  end
  self.loops, self.live, self.sites, self.needed, self.code, self.resumes = {}, {}, {}, {}, {}, {}
  self.hoisted, self.in_scope, self.scoped = { ["\3site"] = true, ["\3results"] = true }, {}, {}
  self.next_resumes = FIRST_RESUMES
  return setmetatable(self, Assembly)
end

--- Says that what follows belongs on a node's line.
---@param node Syntax
---@return string
function Assembly.at(node) return ("\1%d\2"):format(node.line) end

--- Adds code. In all of it, "\3" starts one of the twin's own names.
---@param format string
---@param ... any
function Assembly:emit(format, ...) table.insert(self.code, format:format(...)) end

---@return string
function Assembly:label()
  self.labels = self.labels + 1
  return "\3label" .. self.labels
end

--- Whether running a node may wait. An inner function runs only when it is called.
---@param node Syntax
---@return boolean
function Assembly:has_site(node)
  if node.has_site == nil then
    node.has_site = node.tag == "Invoke" or node.tag == "Call" and not self.is_safe(node[1])
    for _, child in ipairs(node.tag == "Function" and {} or node) do
      node.has_site = type(child) == "table" and self:has_site(child) or node.has_site
    end
  end
  return node.has_site
end

--- A local that closures capture and that changes has to live in a cell.
---@param variable Variable
---@return boolean?
function Assembly.is_cell(variable) return variable.is_captured and variable.is_assigned end

--- A register that sites save until its scope is closed.
---@param name string
---@param text string?
---@return string text
function Assembly:hidden(name, text)
  text = text or ("\3saved%d"):format(#self.live + 1)
  self.hoisted[text] = true
  table.insert(self.live, { text = text, name = name })
  return text
end

---@return string text
function Assembly:temporary()
  local count = 1
  for _, register in ipairs(self.live) do
    if register.name:find("^%(value") then count = count + 1 end
  end
  return self:hidden(("(value %d)"):format(count))
end

--- A register that says whether this round of the loop at a depth began in an earlier tick.
---@param depth integer
---@return string text
function Assembly:resumed_flag(depth)
  self.hoisted["\3resumed" .. depth] = true
  return "\3resumed" .. depth
end

--- Brings a local into scope.
---@param variable Variable
---@param is_hoisted boolean
---@return string text
function Assembly:declare(variable, is_hoisted)
  local text, count = variable.name, 1
  while self.in_scope[text] or self.tree.free[text] do
    count = count + 1
    text = ("%s_%d"):format(variable.name, count)
  end
  variable.register, self.in_scope[text] = text, true
  table.insert(self.scoped, text)
  if is_hoisted then
    self.hoisted[text] = true
    local name = Assembly.is_cell(variable) and text .. " (shared)" or text
    table.insert(self.live, { text = text, name = name, variable = variable })
  end
  return text
end

--- Runs `write`, and then forgets the locals and registers that it brought into scope.
---@param write fun(): any
---@return any
function Assembly:scope(write)
  local live, scoped = #self.live, #self.scoped
  local result = write()
  while #self.live > live do
    table.remove(self.live)
  end
  while #self.scoped > scoped do
    self.in_scope[table.remove(self.scoped)] = nil
  end
  return result
end

--- Whether the function may read a local after this call.
---@private
---@param variable Variable
---@param call Syntax
---@return boolean
function Assembly:is_used_after(variable, call)
  local repeated = self.tree.has_labels and 0
  for _, loop in ipairs(self.loops) do
    repeated = repeated or loop.offset > variable.offset and loop.offset
  end
  for _, use in ipairs(variable.uses) do
    local is_in_call = use >= call.offset and use <= call.end_offset
    if use >= (repeated or self.statement.offset) and (repeated or not is_in_call) then
      return true
    end
  end
  return false
end

---@private
---@param call Syntax
---@param callee string
---@param text string
---@return Site
---@return string[] registers
function Assembly:add_site(call, callee, text)
  local loops = {}
  for depth, loop in ipairs(self.loops) do
    loops[depth] = loop.kind .. " "
  end
  local function spelled(code) return table.concat(loops) .. code:gsub("\1%d+\2", "") end
  local site = { number = #self.sites + 1, key = spelled(callee), text = spelled(text), names = {} }
  local registers, needed = {}, {}
  for position, register in ipairs(self.live) do
    site.names[position], registers[position] = register.name, register.text
    needed[register.name] = not register.variable
      or self:is_used_after(register.variable, call)
      or nil
  end
  self.sites[site.number], self.needed[site] = site, needed
  self.widest = math.max(self.widest, #registers)
  return site, registers
end

--- One statement for each local, since a list of them would need as many more of Lua's 250 slots.
---@param format string which takes a place in the frame and a register
---@param registers string[]
---@param count integer
---@return string
local function for_each_place(format, registers, count)
  local code = {}
  for position = 1, count do
    local place = ("\3frame[%d]"):format(Assembly.FIRST_LOCAL + position - 1)
    code[position] = format:gsub("%u+", { PLACE = place, LOCAL = registers[position] or "nil" })
  end
  return table.concat(code)
end

--- Writes the ways back to the sites since the last time. A goto reaches only so far, so each lot is
--- near its sites, and hands on to the next.
---@private
---@param is_last boolean?
function Assembly:flush_resumes(is_last)
  local here, skip = self.next_resumes, self:label()
  self.next_resumes = self:label()
  self:emit("goto %s;::%s:: ", skip, here)
  if not is_last then
    self:emit("if \3site>%d then goto %s end ", #self.sites, self.next_resumes)
  end
  self:emit("%s::%s:: ", table.concat(self.resumes), skip)
  self.resumes = {}
end

--- Writes a call that may wait, and the way back to it.
---@param call Syntax
---@param callee string as it was written
---@param text string the call, made through the callee's twin
---@param count integer|"all" how many results are wanted; all of them come packed in one table
---@return string[] results registers
function Assembly:site(call, callee, text, count)
  local site, registers = self:add_site(call, callee, text)
  local results, after = {}, self:label()
  for position = 1, count == "all" and 1 or count do
    results[position] = self:temporary()
  end
  local taking = results[1] and table.concat(results, ",") .. "=" or ""
  self:emit("%s%s;", taking, count == "all" and "\3pack(" .. text .. ")" or text)
  self:emit("if \3state.is_waiting then ")
  local resume = { ("if \3site==%d then "):format(site.number) }
  for depth = #self.loops, 1, -1 do
    local iteration = self.loops[depth].iteration
    if iteration then self:emit("%s=\3settle(%s);", iteration, iteration) end
    table.insert(resume, self:resumed_flag(depth) .. "=true;")
  end
  -- How wide the frame is, is known only at the end.
  table.insert(self.code, function()
    local size = Assembly.FIRST_LOCAL + self.widest - 1
    local saving = for_each_place("PLACE=LOCAL;", registers, self.widest)
    return ("\3frame=\3hold(\3frame,\3function,\3sites[%d],%d);%s"):format(
      site.number,
      size,
      saving
    )
  end)
  self:emit("return end ::%s:: ", after)
  table.insert(resume, for_each_place("LOCAL=PLACE;", registers, #registers))
  if results[1] then
    table.insert(resume, taking .. (count == "all" and "\3results;" or "\3spread(\3results);"))
  end
  table.insert(self.resumes, table.concat(resume) .. ("goto %s end "):format(after))
  if #self.resumes == SITES_IN_A_LOT then self:flush_resumes() end
  return results
end

---@private
function Assembly:tell_sites_apart()
  local counts, met = {}, {}
  for _, site in ipairs(self.sites) do
    counts[site.key], counts[site.text] = (counts[site.key] or 0) + 1, (counts[site.text] or 0) + 1
  end
  for _, site in ipairs(self.sites) do
    met[site.key] = (met[site.key] or 0) + 1
    site.key = ("%s, %d of %d"):format(site.key, met[site.key], counts[site.key])
    site.text = counts[site.text] == 1 and site.text or nil
  end
end

--- The source of a chunk that takes the helpers and returns the twin. A twin starts as
--- `twin(false, the function, arguments...)`, and resumes as `twin(frame, packed results)`.
---@param parameters string[]
---@param helpers string[]
---@param upvalues string[]
---@param first_line integer
---@return string
function Assembly:finish(parameters, helpers, upvalues, first_line)
  self:tell_sites_apart()
  self:flush_resumes(true)
  local locals = {}
  for _, parameter in ipairs(parameters) do
    self.hoisted[parameter] = nil
  end
  for text in pairs(self.hoisted) do
    table.insert(locals, text)
  end
  table.sort(locals)
  for position, piece in ipairs(self.code) do
    if type(piece) == "function" then self.code[position] = piece() end
  end
  local source = table.concat({
    ("local \3%s=...;"):format(table.concat(helpers, ",\3")),
    upvalues[1] and ("local %s;"):format(table.concat(upvalues, ",")) or "",
    Assembly.at(self.tree),
    ("return function(%s) "):format(
      table.concat({ "\3frame", "\3function", unpack(parameters) }, ",")
    ),
    locals[1] and ("local %s;"):format(table.concat(locals, ",")) or "",
    ("if \3frame then \3site,\3results=\3frame[%d].number,\3function;"):format(Assembly.SITE),
    ("\3function=\3frame[%d];"):format(Assembly.FUNCTION),
    ("goto %s end "):format(FIRST_RESUMES),
    table.concat(self.code),
    " end",
  })
  local line = 1
  return (
    source:gsub("\3", self.prefix):gsub("\1(%d+)\2", function(wanted)
      local count = math.max(wanted + first_line - 1 - line, 0)
      line = line + count
      return ("\n"):rep(count)
    end)
  )
end

return Assembly
