"""Fill and read a cache, whose repr lists all that it holds."""

import cachetools

cache = cachetools.LFUCache(1001)
for key in range(400):
    cache[key] = key
    for _ in range(key):
        cache[key]
