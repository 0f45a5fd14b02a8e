<?php
/*
function readline() is the built-in one here.
*/
final class Input
{
    public static function name(): string { return "{$_SERVER['argc']}" . self::class; }

    function readLine(): array { return explode(" ", readline()); }
}
echo array_sum((new Input)->readLine()), "\n";
