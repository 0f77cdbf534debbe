/** game.json, which cmake/ButaiMakeZip.cmake writes. game.data is the files, one after another. */
interface Manifest {
  name: string;
  version: string;
  wasmSize: number;
  files: { path: string; size: number }[];
}

/** The part of Emscripten's file system that the page uses. */
interface MemoryFiles {
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  readdir(path: string): string[];
  analyzePath(path: string): { exists: boolean };
  stat(path: string): { mode: number };
  isFile(mode: number): boolean;
  chdir(path: string): void;
}

/** What a game calls through library.js. */
interface PageCalls {
  startFrames(): void;
  showError(text: string): void;
  toggleFullScreen(): void;
  characterOfKey(usage: number): number;
  storeFolder(folder: string): string | null;
  decode(encoding: string, bytes: Uint8Array): { text: string; bytesRead: number } | null;
}

interface GameModule {
  FS: MemoryFiles;
  ENV: Record<string, string>;
  JSEvents: { removeAllEventListeners(): void };
  SDL2?: { audioContext?: AudioContext };
  callMain(flags: string[]): number;
  ccall(name: string, result: "boolean", types: "string"[], values: string[]): boolean;
  _GameFrame(): number;
}

interface GameSettings {
  thisProgram: string;
  wasmBinary: Uint8Array;
  canvas: HTMLCanvasElement;
  page: PageCalls;
  preRun: ((module: GameModule) => void)[];
  print(line: string): void;
  printErr(line: string): void;
}

type CreateGame = (settings: GameSettings) => Promise<GameModule>;

interface Navigator {
  keyboard?: { getLayoutMap?(): Promise<Map<string, string>> };
}

// What Emscripten gives library.js.
declare function addToLibrary(functions: object): void;
declare function UTF8ToString(address: number): string;
declare function stringToNewUTF8(text: string): number;
declare const Module: GameSettings;
declare const HEAPU8: Uint8Array;
declare const HEAPU32: Uint32Array;
