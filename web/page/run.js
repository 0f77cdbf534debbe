// One run of the game, in a module and on a canvas of its own.
import { decode } from "./encoding.js";
import { characterOfKey } from "./keyboard.js";
import { SAVE_FOLDER, Saves } from "./saves.js";
import { notify, replaceCanvas, toggleFullScreen } from "./screen.js";

/** @typedef {{ status: number, message: string }} Ending */

const WORKING_FOLDER = "/work";
const BAD_INPUT = 2;

/** The name of the graphics driver, or null if there is no WebGL 2. */
function findDriver() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (gl === null) return null;
  const name = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return String(name);
}

export class Run {
  /** @type {GameModule | null} */
  #module = null;
  /** @type {Saves | null} */
  #saves = null;
  #listeners = new AbortController();
  #isLooping = false;
  #frameRequest = 0;
  #fatalError = "";
  #lastLogLine = "";
  #answer = "";
  #command;
  #onEnd;

  /**
   * @param {import("./flags.js").Command} command
   * @param {(ending: Ending) => void} onEnd Called once, unless the run is stopped first.
   */
  constructor(command, onEnd) {
    this.#command = command;
    this.#onEnd = onEnd;
  }

  get #isStopped() {
    return this.#listeners.signal.aborted;
  }

  /**
   * Gives true if the game goes on frame by frame.
   * @param {import("./download.js").Game} game
   */
  async start(game) {
    const driver = this.#command.isHeadless ? "" : findDriver();
    if (driver === null) {
      throw new Error("This game needs WebGL 2, which this browser lacks or has switched off. " +
        "Try a newer browser, or switch on its graphics acceleration.");
    }
    const canvas = replaceCanvas();
    this.#module = await game.create({
      thisProgram: game.name,
      wasmBinary: game.wasm,
      canvas,
      page: this.#pageCalls(),
      // The game can't see the driver's real name.
      preRun: /SwiftShader|llvmpipe|Software|Basic Render/.test(driver) ? [({ ENV }) => (ENV.BUTAI_QUALITY = "low")] : [],
      print: (line) => {
        console.log(line);
        if (this.#command.flags.some((flag) => flag === "--help" || flag === "--version")) this.#answer += `${line}\n`;
      },
      printErr: (line) => console.warn((this.#lastLogLine = line)),
    });
    if (this.#isStopped) return false;
    this.#placeFiles(this.#module.FS, game);
    const { signal } = this.#listeners;
    const lost = "The browser has taken the graphics away from this page, so the game has stopped. Your save is kept.";
    canvas.addEventListener("webglcontextlost", () => this.#end(BAD_INPUT, lost), { signal });
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
    try {
      this.#end(this.#module.callMain([...this.#command.flags]));
    } catch (error) {
      // To start its frames, the game leaves `main` by a trap.
      if (this.#isLooping) this.#followVisibility();
      else this.#crash(error);
    }
    return !this.#isStopped;
  }

  /** Its files can still be read afterwards. */
  stop() {
    this.#listeners.abort();
    cancelAnimationFrame(this.#frameRequest);
    this.#module?.JSEvents.removeAllEventListeners();
    const audio = this.#module?.SDL2?.audioContext;
    if (audio?.state !== "closed") void audio?.close();
  }

  /** @param {string} path */
  readFile(path) {
    return this.#module?.FS.analyzePath(path).exists ? this.#module.FS.readFile(path) : null;
  }

  /** The run so far. After a crash it has no end, and its last tick is the one that crashed. */
  readReplay() {
    const copy = "/tmp/copy.replay";
    if (this.#isLooping && this.#module?.ccall("GameWriteReplay", "boolean", ["string"], [copy])) {
      return this.readFile(copy);
    }
    return this.#command.recording === null ? null : this.readFile(this.#command.recording);
  }

  /** @returns {PageCalls} */
  #pageCalls() {
    return {
      startFrames: () => (this.#isLooping = true),
      showError: (text) => (this.#fatalError = text),
      storeFolder: (folder) => this.#saves?.storeFolder(folder) ?? null,
      toggleFullScreen,
      characterOfKey,
      decode,
    };
  }

  /**
   * @param {MemoryFiles} files
   * @param {import("./download.js").Game} game
   */
  #placeFiles(files, game) {
    for (const [path, bytes] of game.files) {
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, bytes);
    }
    files.mkdirTree(`${SAVE_FOLDER}${game.name}/named`);
    files.mkdirTree(WORKING_FOLDER);
    files.chdir(WORKING_FOLDER);
    for (const [name, bytes] of this.#command.files) files.writeFile(name, bytes);
    this.#saves = new Saves(files);
    if (this.#saves.isBlocked) notify("This browser blocks the page's storage, so no save can be loaded or kept.");
  }

  #followVisibility() {
    cancelAnimationFrame(this.#frameRequest);
    if (!document.hidden) this.#frameRequest = requestAnimationFrame(() => this.#frame());
    const audio = this.#module?.SDL2?.audioContext;
    if (audio?.state !== "closed") void (document.hidden ? audio?.suspend() : audio?.resume());
  }

  #frame() {
    try {
      const status = this.#module?._GameFrame() ?? 0;
      if (status < 0) {
        this.#frameRequest = requestAnimationFrame(() => this.#frame());
      } else {
        this.#isLooping = false;
        this.#end(status);
      }
    } catch (error) {
      this.#isLooping = false;
      this.#crash(error);
    }
  }

  /** @param {unknown} error */
  #crash(error) {
    console.error(error);
    const cause = error instanceof Error ? error.message : "an exception was not caught";
    this.#end(BAD_INPUT, `The game has crashed. Its replay will help its author to find out why. The browser says: ${cause}`);
  }

  /**
   * @param {number} status
   * @param {string} message
   */
  #end(status, message = this.#fatalError || (status === 0 ? this.#answer || "The game has ended." : this.#lastLogLine)) {
    this.stop();
    this.#onEnd({ status, message });
  }
}
