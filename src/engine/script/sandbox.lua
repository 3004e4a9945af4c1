-- Builds the globals that scripts see. It runs once, in a fresh machine.
--
-- Redis patches Lua to make tables read-only. Here a script is given an empty stand-in for each such
-- table, which reads through to it and refuses writes. The functions that bypass metatables are
-- wrapped, so that they treat a stand-in as Redis treats the table itself.

local natives, eval_redis, function_redis, loading_redis = ...
local caught, is_stopping, report = natives.caught, natives.is_stopping, natives.report

local error, getmetatable, next, pairs, rawget, rawset, setmetatable =
  error, getmetatable, next, pairs, rawget, rawset, setmetatable
local pcall, xpcall, select, type, collectgarbage = pcall, xpcall, select, type, collectgarbage
local create, resume, insert, concat = coroutine.create, coroutine.resume, table.insert, table.concat
local unpack = unpack

local READ_ONLY = "Attempt to modify a readonly table"

-- The table behind each stand-in.
local behind = setmetatable({}, { __mode = "k" })

local function refuse_write()
  error(READ_ONLY, 2)
end

local function refuse_read(_, name)
  if type(name) ~= "string" and type(name) ~= "number" then
    error("Second argument to luaProtectedTableError must be a string or number", 2)
  end
  error("Script attempted to access nonexistent global variable '" .. name .. "'", 2)
end

-- Returns the stand-in, and its metatable.
local function read_only(real)
  local metatable = { __index = real, __newindex = refuse_write, __metatable = false }
  local stand_in = setmetatable({}, metatable)
  behind[stand_in] = real
  return stand_in, metatable
end

local strict = { __index = refuse_read }
local strict_stand_in = read_only(strict)

-- Like read_only, and reading a missing field is an error too.
local function strictly_read_only(real)
  local stand_in, metatable = read_only(setmetatable(real, strict))
  metatable.__metatable = strict_stand_in
  return stand_in, metatable
end

local shared = {}

function shared.next(t, key)
  return next(behind[t] or t, key)
end

local next_of_stand_in = shared.next

function shared.pairs(t)
  if behind[t] then return next_of_stand_in, t, nil end
  return pairs(t)
end

function shared.rawget(t, ...)
  return rawget(behind[t] or t, ...)
end

function shared.rawset(t, ...)
  if behind[t] then error(READ_ONLY, 0) end
  return rawset(t, ...)
end

function shared.setmetatable(t, ...)
  if behind[t] then error(READ_ONLY, 0) end
  return setmetatable(t, ...)
end

function table.insert(t, ...)
  if behind[t] then error(READ_ONLY, 0) end
  -- Lua would shift every index from there up, in C, where nothing can stop it.
  local position, value = ...
  if value ~= nil or select("#", ...) == 2 then natives.check_shift(t, position) end
  return insert(t, ...)
end

function shared.unpack(...)
  local t, first, last = ...
  if first or last then natives.check_span(t, first, last) end
  return unpack(...)
end

local gmatch, next_match = string.gmatch, natives.next_match

function string.gmatch(text, pattern)
  gmatch(text, pattern) -- Lua's own checks the arguments.
  local from = 0
  local function advance(to, ...)
    from = to or from
    return ...
  end
  return function() return advance(next_match(text, pattern, from)) end
end

string.gfind = string.gmatch

-- Every way of catching an error passes it through `caught`, which throws again if the script has
-- been told to stop.

local function after_pcall(ok, ...)
  if ok then return true, ... end
  local problem = caught((...))
  -- Scripts written before Redis 7 expect a string.
  if type(problem) == "table" and type(problem.err) == "string" then problem = problem.err end
  return false, problem
end

function shared.pcall(...)
  return after_pcall(pcall(...))
end

local function after_catch(ok, ...)
  if ok then return true, ... end
  return false, caught((...))
end

function shared.xpcall(body, ...)
  if select("#", ...) == 0 then return xpcall(body) end
  local handler = ...
  return after_catch(xpcall(body, function(problem)
    -- A handler that is called from the interrupt could not itself be interrupted.
    if not is_stopping() then return handler(caught(problem)) end
  end))
end

function coroutine.resume(...)
  return after_catch(resume(...))
end

local function after_wrapped(ok, ...)
  if ok then return ... end
  error(caught((...)), 1)
end

function coroutine.wrap(body)
  if not pcall(create, body) then error("bad argument #1 to 'wrap' (Lua function expected)", 1) end
  local thread = create(body)
  return function(...) return after_wrapped(resume(thread, ...)) end
end

-- The collector's settings would outlast the script.
local collector_defaults = { stop = 0, restart = 0, setpause = 200, setstepmul = 200 }

function shared.collectgarbage(option, ...)
  return collector_defaults[option] or collectgarbage(option, ...)
end

local function read_pieces(reader)
  local pieces = {}
  for piece in function() return reader() end do
    if piece == "" then break end
    if type(piece) ~= "string" then error("reader function must return a string", 0) end
    pieces[#pieces + 1] = piece
  end
  return concat(pieces)
end

for name in ("_VERSION assert error gcinfo getmetatable ipairs rawequal select tonumber tostring type"):gmatch("%S+") do
  shared[name] = _G[name]
end
for name in ("bit cjson cmsgpack coroutine math os string struct table"):gmatch("%S+") do
  shared[name] = read_only(_G[name])
end
getmetatable("").__metatable = read_only({ __index = shared.string })

-- Returns the globals, their stand-in and its metatable.
local function environment(redis)
  local globals = { redis = read_only(redis) }
  for name, value in pairs(shared) do globals[name] = value end
  local stand_in, metatable = strictly_read_only(globals)
  globals._G = stand_in

  function globals.loadstring(source, name)
    return natives.loadstring(source, name, stand_in)
  end

  function globals.load(reader, name)
    if type(reader) ~= "function" then
      error("bad argument #1 to 'load' (function expected, got " .. type(reader) .. ")", 1)
    end
    local ok, source = after_catch(pcall(read_pieces, reader))
    if not ok then return nil, source end
    return natives.loadstring(source, name or "=(load)", stand_in)
  end

  return globals, stand_in, metatable
end

local eval_globals, eval_environment = environment(eval_redis)
local function_globals, function_environment, function_metatable = environment(function_redis)
local loading_globals = setmetatable({ redis = strictly_read_only(loading_redis) }, strict)

-- Each entry point returns true and the result, or false and the error.
local entries = { eval_environment = eval_environment, function_environment = function_environment }

function entries.run_script(script, keys, args)
  eval_globals.KEYS, eval_globals.ARGV = keys, args
  local ok, result = xpcall(script, report)
  eval_globals.KEYS, eval_globals.ARGV = false, false
  return ok, result
end

function entries.run_function(callback, keys, args)
  return xpcall(function() return callback(keys, args) end, report)
end

function entries.run_library(library)
  function_metatable.__index = loading_globals
  local ok, result = xpcall(library, report)
  function_metatable.__index = function_globals
  return ok, result
end

-- For `string.gsub`.
entries.apply = pcall

-- For `cjson.decode`.
entries.array_metatable = read_only({ __is_cjson_array = true })

local function index(t, key)
  return t[key]
end

function entries.look_up(t, key)
  return pcall(index, t, key)
end

return entries
