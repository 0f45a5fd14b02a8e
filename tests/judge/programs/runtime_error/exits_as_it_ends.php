<?php
echo array_sum(fscanf(STDIN, "%d %d")), "\n";
register_shutdown_function(fn () => exit(3));
