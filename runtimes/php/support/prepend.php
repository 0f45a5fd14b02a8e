<?php
// Keeps warnings out of the answer even when a program turns display_errors and error_reporting on.
set_error_handler(static fn () => true, E_WARNING | E_NOTICE | E_DEPRECATED);

// The built-in readline() copies its input to stdout, and clashes with a program's own readLine().
if (
    !preg_match('/\bfunction\b[^(]*\breadline\b/i', file_get_contents("/box/main.php"))
    || !(require __DIR__ . "/declares_readline.php")
) {
    function readline(?string $prompt = null): string|false
    {
        $line = fgets(STDIN);
        return $line === false ? false : rtrim($line, "\r\n");
    }
}
