// What no snapshot can hold: the loader of ES modules, and the context that web streams make.
import "node:fs";
import "node:readline";

new ReadableStream().values();
