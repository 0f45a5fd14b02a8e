<?php
// A fork of the warm parent must find no other program's compiled code, and no hits from an earlier test.
$cache = opcache_get_status();
$fresh = $cache["opcache_statistics"]["hits"] === 0 && !$cache["jit"]["on"] && getenv("LD_PRELOAD") === false;
echo $fresh ? array_sum(fscanf(STDIN, "%d %d")) : "stale", "\n";
