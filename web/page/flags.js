// Turns the address's query, or a dropped replay, into a command line and the files that it reads.
import { fetchFromThisSite } from "./download.js";
import { SAVE_FOLDER } from "./saves.js";

/**
 * @typedef {object} Command
 * @property {string[]} flags
 * @property {Map<string, Uint8Array>} files To read, by their names in the working folder.
 * @property {string[]} outputs The names of the files that the player has asked for.
 * @property {string | null} recording Where the run is recorded.
 * @property {boolean} isHeadless
 */

const INPUT_FLAGS = ["replay", "input"];
const OUTPUT_FLAGS = ["record", "record-sound", "screenshot", "trace"];
const SWITCHES = ["headless", "mute", "no-save", "full-screen", "check-snapshots"];
// Hosts and social networks add these to an address.
const NOT_A_FLAG = /^(v|ref|fbclid|gclid|utm_\w+)$/;
const RECORDING = "/tmp/recording.replay";

/** With no folder, so that an address can't make the game write over a save. @param {string} path */
const fileNameOf = (path) => path.slice(path.lastIndexOf("/") + 1).replace(/^[.-]*$|^-/, "_");

/**
 * @param {URLSearchParams} query
 * @param {string} gameName
 * @returns {Promise<Command>}
 */
export async function commandOfQuery(query, gameName) {
  /** @type {Command} */
  const command = { flags: [], files: new Map(), outputs: [], recording: null, isHeadless: query.has("headless") };
  for (const [name, given] of query) {
    if (NOT_A_FLAG.test(name)) continue;
    if (!/^[a-z][a-z\d-]*$/i.test(name)) throw new Error(`The address has "${name}", which is not the name of a flag.`);
    let value = SWITCHES.includes(name) && ["1", "true"].includes(given) ? "" : given;
    if (given !== "" && INPUT_FLAGS.includes(name)) {
      command.files.set((value = fileNameOf(given)), await fetchFromThisSite(given));
    } else if (given !== "" && given !== "/dev/stdout" && OUTPUT_FLAGS.includes(name)) {
      command.outputs.push((value = fileNameOf(given)));
      if (name === "record") command.recording = value;
    } else if (given !== "" && name === "save") {
      value = `${SAVE_FOLDER}${gameName}/named/${fileNameOf(given)}`;
    }
    command.flags.push(`--${name}`, ...(value === "" ? [] : [value]));
  }
  if (!command.isHeadless && !query.has("record")) command.flags.push("--record", (command.recording = RECORDING));
  return command;
}

/**
 * @param {File} file
 * @returns {Promise<Command>}
 */
export async function commandOfReplay(file) {
  const name = fileNameOf(file.name);
  const files = new Map([[name, new Uint8Array(await file.arrayBuffer())]]);
  return { flags: ["--replay", name, "--record", RECORDING], files, outputs: [], recording: RECORDING, isHeadless: false };
}
