<?php
$low = 1;
$high = (int) fgets(STDIN);
while ($low < $high) {
    $middle = intdiv($low + $high, 2);
    echo "? $middle\n";
    if (trim(fgets(STDIN)) === "heavier") {
        $low = $middle + 1;
    } else {
        $high = $middle;
    }
}
echo "! $low\n";
