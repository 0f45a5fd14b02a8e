<?php
stream_set_read_buffer(STDIN, 0);
$text = fread(STDIN, 2) . file_get_contents("/dev/stdin");
foreach (str_split((string) array_sum(explode(" ", trim($text)))) as $digit) {
    file_put_contents("/dev/stdout", $digit);
}
echo "\n";
