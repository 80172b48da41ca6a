-- Fails if a file needs one in a later layer. Run it from the repository's root.

--- For each tree: its layers in order, its files, and the pattern that finds what a file needs.
local TREES = {
  {
    root = "scripts/",
    layers = "native declare util lang files tiled defs world player kit states history present api reference dev app main",
    files = "%.lua$",
    needs = 'require%("([%w_.]+)',
  },
  {
    root = "runtime/",
    layers = "base sim view platform script app",
    files = "%.[ch]$",
    needs = '#include "([%w_/]+)',
  },
}
--- Modules that are not Throng's own.
local BUILT_IN = { ffi = true, jit = true, table = true, luacheck = true }

local findings = 0

local function report(format, ...)
  print(format:format(...))
  findings = findings + 1
end

---@param path string
---@param tree table
---@param ranks table<string, integer>
local function check_file(path, tree, ranks)
  local own, number = path:match("^[%w_]+", #tree.root + 1), 0
  if not ranks[own] then return report("%s: %s is not in the order of layers", path, own) end
  for line in io.lines(path) do
    number = number + 1
    for needed in line:gmatch(tree.needs) do
      local layer = needed:match("^[%w_]+")
      if not BUILT_IN[layer] and (ranks[layer] or math.huge) > ranks[own] then
        report("%s:%d: %s may not use %s, which is not before it", path, number, own, needed)
      end
    end
  end
end

for _, tree in ipairs(TREES) do
  local ranks, count = {}, 0
  for layer in tree.layers:gmatch("%S+") do
    count = count + 1
    ranks[layer] = count
  end
  local listing = assert(io.popen("find " .. tree.root .. " -type f"))
  for path in listing:lines() do
    if path:find(tree.files) then check_file(path, tree, ranks) end
  end
  listing:close()
end
os.exit(findings == 0 and 0 or 1)
