// The tests of a shipped game in a real window, on the X server in DISPLAY.
import assert from "node:assert/strict";
import { execFileSync, execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { GAMES, KNIGHT, NEW_GAME, Playing, SCREENSHOTS, nativeSummary, playQuest, summaryOf, until } from "./support.js";

const X_NAMES = { Enter: "Return", ArrowDown: "Down", ArrowLeft: "Left" };
const xdotool = (...words) => spawnSync("xdotool", words, { encoding: "utf8" }).stdout.trim();
const xwininfo = (...words) => spawnSync("xwininfo", words, { encoding: "utf8" }).stdout;

// xdotool can't read the title of SDL's message box.
function windowNamed(title) {
  const windows = [...xwininfo("-root", "-tree").matchAll(/^ +(0x\w+) "(.*)":/gm)];
  return windows.find(([, id, name]) => new RegExp(title).test(name) && xwininfo("-id", id).includes("IsViewable"))?.[1];
}

async function focus(title) {
  const id = await until(`a window "${title}"`, () => windowNamed(title));
  xdotool("windowfocus", id, "mousemove", "--window", id, "20", "20");
}

const screenshot = (name) => execSync('xwd -root -silent | xwdtopnm -quiet | pnmtopng > "$FILE"',
  { env: { ...process.env, FILE: `${SCREENSHOTS}/${name}.png` } });

class Window extends Playing {
  errors = "";

  constructor(command, env) {
    super();
    this.process = spawn(command[0], command.slice(1), { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
    this.exit = once(this.process, "exit").then(([status]) => status);
    createInterface(this.process.stdout).on("line", (line) => this.lines.push(line));
    this.process.stderr.on("data", (text) => (this.errors += text));
  }

  press = (key) => xdotool("key", X_NAMES[key] ?? key);
  hold = (key) => xdotool("keydown", key);
  release = (key) => xdotool("keyup", key);
  screenshot = screenshot;

  async close() {
    this.process.kill("SIGKILL");
    await this.exit;
  }
}

/**
 * `system` has `command(game)`, which starts a game; `path(file)`, which is how a game names a file of GAMES;
 * `saves`, the user's data folder; and `env`.
 */
export function testDesktop(system) {
  function start(context, game, flags = [], env = {}) {
    const window = new Window([...system.command(game), ...flags], { ...system.env, ...env });
    context.after(() => window.close());
    return window;
  }
  async function open(context, game, title, flags = [], env = {}) {
    const window = start(context, game, ["--window", "800,600", ...flags], env);
    await focus(title);
    return window;
  }
  async function finish(context, game, flags, env) {
    const window = start(context, game, flags, env);
    const [status] = await once(window.process, "close");
    assert.equal(status, 0, window.errors);
    return window;
  }

  test("a fight with hit shapes on joints ends on the native hash", { skip: !KNIGHT }, async (context) => {
    const game = await finish(context, "knight", ["--headless", "--replay", system.path("knight.replay")]);
    assert.equal(summaryOf(game.lines).hash, KNIGHT.hash);
  });

  for (const name of ["quest", "siege"]) {
    test(`${name}'s winning replay ends on the native hash, under a Japanese name`, async (context) => {
      const replay = `samples/${name}/win.replay`;
      copyFileSync(replay, `${GAMES}/勝ち.replay`);
      const game = await finish(context, name, ["--headless", "--replay", system.path("勝ち.replay")]);
      assert.equal(summaryOf(game.lines).hash, nativeSummary(name, "--replay", replay).hash);
      assert.equal(summaryOf(game.lines).scene, "result");
      assert.equal(game.errors, "");
    });
  }

  test("quest is played with keys, finds its save again, and can be inspected", async (context) => {
    const game = await playQuest((flags) => open(context, "quest", "^Quest$", flags, { SDL_AUDIODRIVER: "dummy" }),
      () => existsSync(`${system.saves}/Butai Quest/save.butai`));
    game.press("F1");
    await until("the inspector", () => windowNamed("inspecting"));
    const { tick } = await game.state("a tick", () => true);
    await game.state("more frames", (state) => state.tick > tick + 60);
    screenshot("4-inspector");
  });

  test("quest plays its music", async (context) => {
    // SDL can't read Japanese from this variable on Windows, and Wine passes on its driver only under another name.
    const file = system.path("sound.raw").replace(/ゲーム./, "");
    await finish(context, "quest", ["--ticks", "120", "--no-save"],
      { SDL_AUDIODRIVER: "disk", WINESDL_AUDIODRIVER: "disk", SDL_DISKAUDIOFILE: file });
    assert.ok(readFileSync(`${GAMES}/../sound.raw`).filter((byte) => byte !== 0).length > 10_000);
  });

  test("a new game can be won, and draws", async (context) => {
    copyFileSync(`${NEW_GAME}/tests/win.txt`, `${GAMES}/win.txt`);
    const flags = ["--headless", "--ticks", "900", "--input", system.path("win.txt"), "--screenshot", system.path("絵.png")];
    assert.equal(summaryOf((await finish(context, "新しい game", flags)).lines).scene, "won");
    copyFileSync(`${GAMES}/絵.png`, `${SCREENSHOTS}/5-new-game.png`);
  });

  test("flags, files and the name of a font may be Japanese", async (context) => {
    copyFileSync(`${GAMES}/probe/default-font.ttf`, `${GAMES}/書体.ttf`);
    const game = await finish(context, "probe", ["--word", "舞台 ①", "--ticks", "5"], { BUTAI_FONT: system.path("書体.ttf") });
    assert.deepEqual(game.lines.slice(0, 2), ["word 舞台 ①", "kind 髙橋①"]);
    assert.doesNotMatch(game.errors, /font/i);
  });

  test("keys are labelled as on a German keyboard, and so is its replay on any other", async (context) => {
    execFileSync("setxkbmap", ["de"]);
    context.after(() => execFileSync("setxkbmap", ["us"]));
    const replay = system.path("german.replay");
    const game = await open(context, "probe", "^Probe$", ["--record", replay]);
    assert.equal(await game.line("label"), "label Y");
    await game.line("tick 20");
    game.press("52");  // X's number for the key that is Z on a US keyboard
    assert.equal(await game.line("pressed"), "pressed Y");
    game.press("26");  // E
    assert.equal(await game.exit, 0);
    assert.ok((await finish(context, "probe", ["--headless", "--replay", replay])).lines.includes("pressed Y"));
    assert.ok((await finish(context, "probe", ["--headless", "--ticks", "1"])).lines.includes("label Z"));
  });

  async function dismissMessageBox(game, name) {
    await focus("^Probe$");
    // Its text is drawn a little after it opens.
    await until("the box drawn", () => new Set(execFileSync("xwd", ["-root", "-silent"], { maxBuffer: 1e8 }).subarray(4096)).size > 3);
    screenshot(name);
    assert.equal(game.process.exitCode, null);
    await until("the box close", () => game.press("Enter") || game.process.exitCode !== null);
    assert.equal(await game.exit, 2);
  }

  test("a fatal error is shown in a message box, and the save is kept", async (context) => {
    rmSync(`${system.saves}/probe`, { recursive: true, force: true });
    const game = await open(context, "probe", "^Probe$");
    await game.line("tick 20");
    game.press("s");
    await game.line("pressed S");
    game.press("t");
    await until("the error", () => game.errors.includes("壊れた"));
    await dismissMessageBox(game, "6-error");
    assert.ok((await finish(context, "probe", ["--ticks", "1"])).lines.includes("count 1"));
  });

  test("a lack of OpenGL 3.3 is shown in a message box", async (context) => {
    const game = start(context, "probe", [], { MESA_GL_VERSION_OVERRIDE: "2.1" });
    await until("the error", () => game.errors.includes("OpenGL 3.3 is not available"));
    await dismissMessageBox(game, "7-no-opengl");
  });

  test("a script's mistake waits for no click", async (context) => {
    assert.equal(await start(context, "probe", ["--no-such-flag"]).exit, 2);
    assert.equal(await start(context, "probe", ["--ticks", "9", "--scene", "none"]).exit, 2);
  });
}
