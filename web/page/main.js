// Loads the game, and starts it for the address or for a dropped replay.
import { fetchGame } from "./download.js";
import { commandOfQuery, commandOfReplay } from "./flags.js";
import { watchKeyboard } from "./keyboard.js";
import { Run } from "./run.js";
import * as screen from "./screen.js";

/** @typedef {import("./flags.js").Command} Command */
/** @typedef {[label: string, act: () => void]} Action */

/** @type {Action} */
const START_AGAIN = ["Start again", () => location.reload()];
/** A link may have gained a parameter that is no flag. @type {Action[]} */
const AFTER_FAILURE = location.search === "" ? [START_AGAIN]
  : [START_AGAIN, ["Start with no flags", () => location.assign(location.pathname)]];

/** @type {Run | null} */
let run = null;

/** @param {unknown} error */
function showFailure(error) {
  run?.stop();
  screen.show("failed", error instanceof Error ? error.message : String(error), AFTER_FAILURE);
}

/**
 * @param {import("./download.js").Game} game
 * @param {Command} command
 */
async function play(game, command) {
  run?.stop();
  screen.show("loading");
  const started = new Run(command, ({ status, message }) => {
    const downloads = command.outputs.flatMap((name) => {
      const bytes = started.readFile(name);
      return bytes === null ? [] : [/** @type {Action} */ ([`Download ${name}`, () => screen.offerDownload(name, bytes)])];
    });
    document.body.dataset.status = String(status);
    document.title ||= game.name;
    screen.show(status === 0 ? "ended" : "failed", message, [...(status === 0 ? [START_AGAIN] : AFTER_FAILURE), ...downloads]);
  });
  run = started;
  if (await started.start(game)) screen.show("running");
}

/** @param {import("./download.js").Game} game */
function connectTools(game) {
  /** @param {File | undefined} file */
  const watch = (file) => file && commandOfReplay(file).then((command) => play(game, command)).catch(showFailure);
  const chooser = /** @type {HTMLInputElement} */ (screen.element("replay-file"));
  chooser.onchange = () => {
    void watch(chooser.files?.[0]);
    chooser.value = "";
  };
  screen.element("open-replay").onclick = () => chooser.click();
  addEventListener("drop", (event) => watch(event.dataTransfer?.files[0]));
  screen.element("full-screen").onclick = screen.toggleFullScreen;
  screen.element("download-replay").onclick = () => {
    const bytes = run?.readReplay();
    if (bytes) screen.offerDownload(`${game.name}.replay`, bytes);
    else screen.notify("Nothing has been recorded.");
  };
  screen.showTools();
}

async function main() {
  screen.show("loading");
  // Or the browser would leave the game to open the file.
  for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
  const [game] = await Promise.all([fetchGame(screen.showProgress), watchKeyboard()]);
  connectTools(game);
  await play(game, await commandOfQuery(new URLSearchParams(location.search), game.name));
}

main().catch(showFailure);
