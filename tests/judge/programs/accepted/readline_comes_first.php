<?php
function readLine(): array { return fscanf(STDIN, "%d %d"); }
echo array_sum(readLine()), "\n";
