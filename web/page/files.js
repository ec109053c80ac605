// Files into the page, and out of it.

import { make } from "./dom.js";

/** @typedef {[path: string, file: File]} Given */

/** @param {HTMLElement} picker @param {(given: Given[]) => void} take */
export function onPick(picker, take) {
  const input = /** @type {HTMLInputElement} */ (picker);
  input.onchange = (event) => {
    event.stopPropagation();
    const files = [...(input.files ?? [])];
    // The same file, once corrected, must count as a change.
    input.value = "";
    if (files.length) take(files.map((file) => [file.webkitRelativePath || file.name, file]));
  };
}

/** @param {(given: Given[]) => void} take */
export function onDrop(take) {
  /** @param {DragEvent} event @param {boolean} isOver @returns {boolean} */
  const holdsFiles = (event, isOver) => {
    if (!event.dataTransfer?.types.includes("Files")) return false;
    // Else the browser would open the file in place of this page.
    event.preventDefault();
    document.body.classList.toggle("dragging", isOver);
    return true;
  };
  document.ondragover = (event) => void holdsFiles(event, true);
  document.ondragleave = (event) => void holdsFiles(event, false);
  document.ondrop = async (event) => {
    if (!holdsFiles(event, false)) return;
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    try {
      take((await Promise.all(items.map(dropped))).flat());
    } catch {
      alert("This browser could not open the folder. Use the button “Choose a folder”.");
    }
  };
}

/**
 * @param {DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle> }} item
 * @returns {Promise<Given[]>}
 */
async function dropped(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [[file.name, file]] : [];
  // On a page from disk, Chromium reads a folder only by its handle. The others have only entries.
  return item.getAsFileSystemHandle
    ? belowHandle(await item.getAsFileSystemHandle())
    : below(entry);
}

/** @param {FileSystemHandle} handle @returns {Promise<Given[]>} */
async function belowHandle(handle, path = handle.name) {
  if (handle instanceof FileSystemFileHandle) return [[path, await handle.getFile()]];
  /** @type {Promise<Given[]>[]} */
  const inner = [];
  for await (const one of /** @type {FileSystemDirectoryHandle} */ (handle).values()) {
    inner.push(belowHandle(one, `${path}/${one.name}`));
  }
  return (await Promise.all(inner)).flat();
}

/** @param {FileSystemEntry} entry @returns {Promise<Given[]>} */
async function below(entry) {
  if (entry.isFile) {
    const own = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise(own.file.bind(own))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Given[]} */
  let all = [];
  // A reader gives a folder's entries in batches.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise(reader.readEntries.bind(reader));
    if (!batch.length) return all;
    all = all.concat(...(await Promise.all(batch.map(below))));
  }
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
