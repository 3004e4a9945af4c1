-- All that a server holds, one key a line, in an order and a notation that no version changes.
-- ARGV[1] is "old" if only the commands of Redis 6.2 may be used.
local call, is_new, lines = redis.call, ARGV[1] ~= 'old', {}

local function flat(reply)
    if type(reply) ~= 'table' then return tostring(reply) end
    local parts = {}
    for index, part in ipairs(reply) do parts[index] = flat(part) end
    return '[' .. (reply.ok or table.concat(parts, ' ')) .. ']'
end

local function sorted(list)
    table.sort(list)
    return list
end

local readers = {
    string = function(key) return call('GET', key) end,
    list = function(key) return call('LRANGE', key, 0, -1) end,
    set = function(key) return sorted(call('SMEMBERS', key)) end,
    zset = function(key) return call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
    hash = function(key)
        local fields = sorted(call('HKEYS', key))
        for index, name in ipairs(fields) do
            fields[index] = { name, call('HGET', key, name), is_new and call('HPEXPIRETIME', key, 'FIELDS', 1, name) }
        end
        return fields
    end,
    stream = function(key) return call('XINFO', 'STREAM', key, 'FULL', 'COUNT', 0) end,
}

for db = 0, 15 do
    call('SELECT', db)
    for _, key in ipairs(sorted(call('KEYS', '*'))) do
        local deadline = is_new and call('PEXPIRETIME', key) or call('TTL', key) > 0
        local use = redis.pcall('OBJECT', 'FREQ', key)
        local facts = { db, key, call('OBJECT', 'ENCODING', key), deadline, type(use) == 'number' and use }
        lines[#lines + 1] = flat({ facts, readers[call('TYPE', key).ok](key) })
    end
end
-- Redis gives an empty stream from an old file the highest ID as its first, where the lab gives 0-0.
return (table.concat(lines, '\n'):gsub('18446744073709551615%-18446744073709551615', '0-0'))
