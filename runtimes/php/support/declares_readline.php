<?php
// Whether main.php declares readline() globally. A method, or a function in a namespace, clashes with nothing.
return (static function (): bool {
    $tokens = PhpToken::tokenize(file_get_contents("/box/main.php"));
    $tokens = array_values(array_filter($tokens, static fn ($token) => !$token->isIgnorable()));
    $inClass = []; // for each open brace, whether it is that of a class
    $classFollows = $inNamespace = false;
    foreach ($tokens as $index => $token) {
        $before = $tokens[$index - 1] ?? null;
        $after = $tokens[$index + 1] ?? $token;
        if ($before?->is([T_DOUBLE_COLON, T_FUNCTION, T_USE]) && !$token->is(ord("{"))) {
            continue; // a keyword that serves as a name, as in `A::class`; or `use function`
        }
        if ($token->is(T_NAMESPACE)) {
            $inNamespace = !$after->is("{");
        } elseif ($token->is([T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM])) {
            $classFollows = true;
        } elseif ($token->is([ord("{"), T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES])) {
            $inClass[] = $classFollows;
            $classFollows = false;
        } elseif ($token->is(ord("}"))) {
            array_pop($inClass);
        } elseif ($token->is(T_FUNCTION) && !$inNamespace && !end($inClass)) {
            $name = $after->is("&") ? $tokens[$index + 2] : $after;
            if (strtolower($name->text) === "readline") {
                return true;
            }
        }
    }
    return false;
})();
