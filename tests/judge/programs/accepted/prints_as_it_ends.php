<?php
// Each part of the answer comes from a later stage of the interpreter's exit.
$sum = (string) array_sum(fscanf(STDIN, "%d %d"));
ob_start(fn ($text) => $text . substr($sum, 2) . "\n");
register_shutdown_function(fn () => print $sum[0]);
$last = new class ($sum[1] ?? "") {
    public function __construct(private string $digit) {}

    public function __destruct()
    {
        echo $this->digit;
    }
};
flush();
exit(0);
