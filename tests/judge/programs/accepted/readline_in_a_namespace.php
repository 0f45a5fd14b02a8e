<?php
namespace Contest;

function readLine(): array { return explode(" ", \readline()); }
echo array_sum(readLine()), "\n";
