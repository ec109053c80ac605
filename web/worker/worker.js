// Runs the engine once, on the user's files, and passes its events to the page.

import {
  ConsoleStdout,
  Directory,
  Inode,
  File as MemoryFile,
  OpenFile,
  PreopenDirectory,
  WASI,
  wasi,
} from "@bjorn3/browser_wasi_shim";

/** Is read only when the engine opens it, so that recordings in a folder take no memory. */
class DiskFile extends Inode {
  /** @param {Blob} blob @param {string} path */
  constructor(blob, path) {
    super();
    this.blob = blob;
    this.path = path;
  }

  stat() {
    return new wasi.Filestat(this.ino, wasi.FILETYPE_REGULAR_FILE, BigInt(this.blob.size));
  }

  path_open() {
    try {
      const bytes = new FileReaderSync().readAsArrayBuffer(this.blob);
      return { ret: 0, fd_obj: new OpenFile(new MemoryFile(bytes, { readonly: true })) };
    } catch {
      throw new Unreadable(this.path);
    }
  }
}

class Unreadable extends Error {}

// The library copies a whole file at each write that lengthens it, which takes quadratic time.
const { fd_write } = OpenFile.prototype;
OpenFile.prototype.fd_write = function (bytes) {
  const [{ data }, end] = [this.file, Number(this.file_pos) + bytes.length];
  if (end > data.length) {
    const room = end > data.buffer.byteLength ? new Uint8Array(2 * end) : undefined;
    room?.set(data);
    this.file.data = new Uint8Array((room ?? data).buffer, 0, end);
  }
  return fd_write.call(this, bytes);
};

/** @param {Map<string, Blob | Uint8Array>} files by their paths @returns {PreopenDirectory} */
function fileSystem(files) {
  const root = new PreopenDirectory(".", new Map());
  for (const [path, content] of files) {
    const parts = path.split("/");
    let folder = root.dir;
    for (const name of parts.slice(0, -1)) {
      const known = folder.contents.get(name);
      const inner = known instanceof Directory ? known : new Directory(new Map());
      folder.contents.set(name, inner);
      folder = inner;
    }
    const file = content instanceof Blob ? new DiskFile(content, path) : new MemoryFile(content);
    folder.contents.set(parts[parts.length - 1], file);
  }
  return root;
}

/**
 * @param {MessageEvent<{
 *   engine: WebAssembly.Module, call: unknown, files: Map<string, Blob | Uint8Array>
 * }>} message
 */
async function run({ data: { engine, call, files } }) {
  const root = fileSystem(files);
  const streams = [
    new OpenFile(new MemoryFile(new TextEncoder().encode(JSON.stringify(call)))),
    ConsoleStdout.lineBuffered((line) => postMessage(JSON.parse(line))),
    ConsoleStdout.lineBuffered(console.warn),
  ];
  const system = new WASI([], [], [...streams, root], { debug: false });
  try {
    const imports = { wasi_snapshot_preview1: system.wasiImport };
    const { exports } = await WebAssembly.instantiate(engine, imports);
    system.start({ exports: /** @type {Parameters<WASI["start"]>[0]["exports"]} */ (exports) });
  } catch (fault) {
    console.warn(fault);
    if (fault instanceof Unreadable) postMessage({ unreadable: fault.message });
  }
  const written = [...root.dir.contents].flatMap(([name, file]) =>
    file instanceof MemoryFile ? [/** @type {const} */ ([name, file.data])] : [],
  );
  postMessage({ written: new Map(written) });
}

addEventListener("message", run);
