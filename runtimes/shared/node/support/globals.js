// The input and output of Deno's API on top of Node, so that programs of either style run on one engine.
const fs = require("fs");

const NEWLINE = 10;
const CHUNK_BYTES = 1 << 16;

const promised = (action) => async (...values) => action(...values);
const withPromises = (actions) =>
  Object.fromEntries(
    Object.entries(actions).flatMap(([name, action]) => [[`${name}Sync`, action], [name, promised(action)]]),
  );
const readInto = (descriptor, buffer) => (buffer.length ? fs.readSync(descriptor, buffer) || null : 0);
const writeFrom = (descriptor, bytes) => fs.writeSync(descriptor, bytes);

class File {
  #readable;
  #writable;

  constructor(descriptor) {
    this.rid = descriptor;
    const read = (buffer) => readInto(descriptor, buffer);
    Object.assign(this, withPromises({ read, write: (bytes) => writeFrom(descriptor, bytes) }));
  }

  get readable() {
    const pull = (controller) => {
      const chunk = new Uint8Array(CHUNK_BYTES);
      const count = this.readSync(chunk);
      if (count === null) controller.close();
      else controller.enqueue(chunk.subarray(0, count));
    };
    return (this.#readable ??= new ReadableStream({ pull }, { highWaterMark: 0 }));
  }

  get writable() {
    return (this.#writable ??= new WritableStream({ write: (bytes) => void this.writeSync(bytes) }));
  }

  isTerminal() {
    return false;
  }

  close() {}

  [Symbol.dispose]() {}
}

const STANDARD_FILES = { "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2 };
const fileAt = (path) => STANDARD_FILES[path] ?? path;
const readBytes = (path) => new Uint8Array(fs.readFileSync(fileAt(path)));
const writeFile = (path, data) => fs.writeFileSync(fileAt(path), data);

async function* chunksOf(file) {
  yield* file.readable;
}

function* chunksOfSync(file) {
  for (let chunk, count; (count = file.readSync((chunk = new Uint8Array(CHUNK_BYTES)))) !== null; ) {
    yield chunk.subarray(0, count);
  }
}

globalThis.Deno = {
  args: [],
  env: { get: (name) => process.env[name] },
  exit: (status) => process.exit(status),
  stdin: new File(0),
  stdout: new File(1),
  stderr: new File(2),
  iter: chunksOf,
  iterSync: chunksOfSync,
  ...withPromises({
    open: (path, options) => new File(STANDARD_FILES[path] ?? fs.openSync(path, options?.write ? "w+" : "r")),
    readFile: readBytes,
    readTextFile: (path) => fs.readFileSync(fileAt(path), "utf8"),
    writeFile,
    writeTextFile: writeFile,
    // Deno 1's names, which models still write.
    read: readInto,
    write: writeFrom,
    readAll: (file) => readBytes(file.rid),
    writeAll: (file, bytes) => writeFile(file.rid, bytes),
  }),
};

// Node makes a pipe non-blocking. `process.exit` would then drop output, and `readSync` fail with EAGAIN.
for (const name of ["stdin", "stdout", "stderr"]) {
  const original = Object.getOwnPropertyDescriptor(process, name);
  const get = () => {
    Object.defineProperty(process, name, original);
    process[name]._handle?.setBlocking?.(true);
    return process[name];
  };
  Object.defineProperty(process, name, { ...original, get });
}

let unread = "";
let decoder;

// Reads no further than the chunk that ends a line: an interactor sends the next only after a reply.
function readUpToLineEnd() {
  decoder ??= new (require("string_decoder").StringDecoder)();
  for (const chunk of chunksOfSync(new File(0))) {
    unread += decoder.write(chunk);
    if (chunk.includes(NEWLINE)) return;
  }
  unread += decoder.end();
}

// The next line of the input, or null at its end. The question is not printed: there is no terminal to ask.
globalThis.prompt = () => {
  if (!unread.includes("\n")) readUpToLineEnd();
  if (unread.length === 0) return null;
  const found = unread.indexOf("\n");
  const end = found < 0 ? unread.length : found;
  const line = unread.slice(0, end);
  unread = unread.slice(end + 1);
  return line.replace(/\r$/, "");
};

// For a program that became an ES module because it awaits at the top level.
globalThis.require = require;
