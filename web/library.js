// Linked into a game. It passes the calls of src/platform/os_web.cpp on to the page.
// Emscripten rewrites each function as text, and a comment among its parameters breaks that.
addToLibrary({
  // SDL's sound needs these two, and doesn't say so.
  PageStartFrames__deps: ["$autoResumeAudioContext", "$dynCall"],
  PageStartFrames: () => Module.page.startFrames(),

  PageShowError__deps: ["$UTF8ToString"],
  /** @param {number} text */
  PageShowError: (text) => Module.page.showError(UTF8ToString(text)),

  PageToggleFullScreen: () => Module.page.toggleFullScreen(),

  /** @param {number} usage */
  PageCharacterOfKey: (usage) => Module.page.characterOfKey(usage),

  PageStoreFolder__deps: ["$UTF8ToString", "$stringToNewUTF8"],
  /** @param {number} folder */
  PageStoreFolder: (folder) => {
    const cause = Module.page.storeFolder(UTF8ToString(folder));
    return cause === null ? 0 : stringToNewUTF8(cause);
  },

  PageDecode__deps: ["$UTF8ToString"],
  /** @type {(encoding: number, bytes: number, size: number, text: number, bytesRead: number) => number} */
  PageDecode: (encoding, bytes, size, text, bytesRead) => {
    const decoded = Module.page.decode(UTF8ToString(encoding), HEAPU8.slice(bytes, bytes + size));
    if (decoded === null) return -1;
    HEAPU32[bytesRead / 4] = decoded.bytesRead;
    return new TextEncoder().encodeInto(decoded.text, HEAPU8.subarray(text, text + 3 * size)).written;
  },
});
