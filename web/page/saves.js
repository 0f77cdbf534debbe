// Keeps the files under /saves in the browser's local storage, where each write is whole or doesn't happen.

export const SAVE_FOLDER = "/saves/";
const KEY_PREFIX = "butai/";
const BLOCKED = "the browser blocks this page's storage";

/** Saves may hold any bytes, and storage holds text. @param {Uint8Array} bytes */
const toText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

export class Saves {
  /** By key, as they were last read or written. Null if storage could not be read. @type {Map<string, string> | null} */
  #stored = new Map();
  /** @type {MemoryFiles} */
  #files;

  /** Copies the stored saves into the game's files. @param {MemoryFiles} files */
  constructor(files) {
    this.#files = files;
    try {
      for (const key of Object.keys(localStorage).filter((one) => one.startsWith(KEY_PREFIX))) {
        this.#stored?.set(key, localStorage.getItem(key) ?? "");
      }
    } catch {
      this.#stored = null;
    }
    for (const [key, text] of this.#stored ?? []) {
      const path = SAVE_FOLDER + key.slice(KEY_PREFIX.length);
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, Uint8Array.from(text, (character) => character.charCodeAt(0)));
    }
  }

  get isBlocked() {
    return this.#stored === null;
  }

  /** Stores the files that have changed. Gives the cause if it can't. @type {PageCalls["storeFolder"]} */
  storeFolder(folder) {
    // What could not be read must not be overwritten.
    if (this.#stored === null) return BLOCKED;
    // Longer names first, so that a damaged save is stored under its new name before the new save replaces it.
    for (const name of this.#files.readdir(folder).sort((a, b) => b.length - a.length)) {
      const path = `${folder}/${name}`;
      if (!path.startsWith(SAVE_FOLDER) || !this.#files.isFile(this.#files.stat(path).mode)) continue;
      const key = KEY_PREFIX + path.slice(SAVE_FOLDER.length);
      const text = toText(this.#files.readFile(path));
      if (this.#stored.get(key) === text) continue;
      try {
        localStorage.setItem(key, text);
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        return isFull ? "the browser's storage for this site is full" : BLOCKED;
      }
      this.#stored.set(key, text);
    }
    return null;
  }
}
