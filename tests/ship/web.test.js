// Shipped games in Chromium, from a plain static server that knows nothing of WebAssembly.
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, describe, test } from "node:test";
import { chromium } from "playwright-core";

import { GAMES, KNIGHT, NEW_GAME, Playing, SCREENSHOTS, nativeSummary, playQuest, summaryOf, until } from "./support.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const server = createServer(async (request, response) => {
  const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
  const bytes = await readFile(GAMES + path).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const site = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--autoplay-policy=user-gesture-required"],
});

class Tab extends Playing {
  warnings = [];

  constructor(page) {
    super();
    this.page = page;
    page.on("console", (message) => (message.type() === "log" ? this.lines : this.warnings).push(message.text()));
  }

  press = (key) => this.page.keyboard.press(key);
  hold = (key) => this.page.keyboard.down(key);
  release = (key) => this.page.keyboard.up(key);
  screenshot = (name) => this.page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, timeout: 120_000 });
  close = () => this.page.close();
  warning = (part) => until(`"${part}"`, () => this.warnings.find((line) => line.includes(part)));

  /** Waits for the page's state, and gives its message. */
  async message(state) {
    await until(`the page ${state}`, async () => (await this.page.getAttribute("body", "data-state")) === state);
    return this.page.textContent("#message");
  }

  async downloadReplay(path) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click("#download-replay")]);
    await download.saveAs(path);
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(([name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      return data;
    }, [name, [...bytes]]);
    this.lines = [];
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }
}

/** A browser profile of the test's own. `setUp` runs in each page before the page's scripts. */
async function newPlayer(context, setUp) {
  const profile = await browser.newContext({ viewport: { width: 800, height: 450 } });
  const errors = [];
  profile.on("weberror", (error) => errors.push(error.error().message));
  context.after(async () => {
    await profile.close();
    assert.deepEqual(errors, []);
  });
  if (setUp) await profile.addInitScript(`if (location.href !== "about:blank") (${setUp})();`);
  const open = async (game, query = "") => {
    const tab = new Tab(await profile.newPage());
    await tab.page.goto(`${site}/${game}/index.html?${query}`, { waitUntil: "commit" });
    return tab;
  };
  return { profile, open };
}

async function openProbe(context, query, setUp) {
  const player = await newPlayer(context, setUp);
  const tab = await player.open("probe", query);
  await tab.line("tick 10");
  return Object.assign(tab, { player });
}

function keepAudioContext() {
  window.AudioContext = class extends AudioContext {
    constructor() {
      window.audio = super();
    }
    createScriptProcessor(...sizes) {
      const node = super.createScriptProcessor(...sizes);
      node.connect((window.analyser = this.createAnalyser()));
      return node;
    }
  };
}

describe("a game on the web", () => {
  after(async () => {
    await browser.close();
    server.close();
  });

  for (const name of ["quest", "siege"]) {
    test(`${name}'s winning replay is a link, and ends on the native hash`, async (context) => {
      const replay = `samples/${name}/win.replay`;
      copyFileSync(replay, `${GAMES}/勝ち.replay`);
      const tab = await (await newPlayer(context)).open(name, "replay=../勝ち.replay&headless&utm_source=x");
      await tab.message("ended");
      assert.equal(summaryOf(tab.lines).hash, nativeSummary(name, "--replay", replay).hash);
      assert.equal(summaryOf(tab.lines).scene, "result");
    });
  }

  test("its files have today's date, so that a browser's cache doesn't keep an older build", () => {
    assert.ok(Date.now() - statSync(`${GAMES}/quest/index.html`).mtimeMs < 24 * 3600 * 1000);
  });

  test("siege's castle is drawn, with its torches", async (context) => {
    const tab = await (await newPlayer(context)).open("siege", "scene=castle&trace=/dev/stdout&trace-every=10");
    await tab.state("the castle", (state) => state.tick >= 30);
    await tab.screenshot("siege");
    assert.deepEqual(tab.lines.filter((line) => /warning|error/i.test(line)), []);
  });

  test("a fight with hit shapes on joints ends on the native hash", { skip: !KNIGHT }, async (context) => {
    const tab = await (await newPlayer(context)).open("knight", "replay=../knight.replay&headless");
    await tab.message("ended");
    assert.equal(summaryOf(tab.lines).hash, KNIGHT.hash);
  });

  test("quest is played with keys, finds its save again, rewinds, and gives a replay for the desktop", async (context) => {
    const { profile, open } = await newPlayer(context);
    const tab = await playQuest((flags) => open("quest", `trace=${flags[1]}&trace-every=${flags[3]}`),
      async () => (await profile.storageState()).origins.length > 0);
    await tab.press("F1");
    await tab.press("Escape");
    const tickShown = async () => Number(/\(paused\).*at tick (\d+)/.exec(await tab.page.title())?.[1]);
    const newest = await until("the inspector", tickShown);
    await tab.press("Comma");
    await until("the rewind", async () => (await tickShown()) === newest - 1);
    await tab.screenshot("4-inspector");
    await tab.press("Period");
    await until("a step", async () => (await tickShown()) === newest);
    await tab.downloadReplay(`${GAMES}/mine.replay`);
    assert.equal(nativeSummary("quest", "--replay", `${GAMES}/mine.replay`).ticks, newest);
    assert.deepEqual(tab.warnings.filter((line) => /WebGL:|GL_INVALID|warning/.test(line)), []);
  });

  test("sound starts after the first press, and all stops while the tab is hidden", async (context) => {
    const tab = await (await newPlayer(context, keepAudioContext)).open("quest", "trace=/dev/stdout");
    await tab.state("the title", ({ tick }) => tick > 5);
    await tab.press("ArrowDown");
    const isLoud = () => {
      const samples = new Float32Array(2048);
      window.analyser.getFloatTimeDomainData(samples);
      return window.audio.state === "running" && samples.some((sample) => Math.abs(sample) > 0.005);
    };
    await until("sound", () => tab.page.evaluate(isLoud));

    // A browser with no screen never hides a tab by itself.
    const setHidden = (hidden) => tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
    await setHidden(true);
    await until("silence", () => tab.page.evaluate(() => window.audio.state === "suspended"));
    const { tick } = await tab.state("a tick", () => true);
    for (let frame = 0; frame < 10; ++frame) await tab.page.evaluate(() => new Promise(requestAnimationFrame));
    assert.equal((await tab.state("a tick", () => true)).tick, tick);
    await setHidden(false);
    await tab.state("play go on", (state) => state.tick > tick);
    await until("sound again", () => tab.page.evaluate(isLoud));
  });

  test("a new game can be won", async (context) => {
    copyFileSync(`${NEW_GAME}/tests/win.txt`, `${GAMES}/win.txt`);
    const { open } = await newPlayer(context);
    const won = await open("新しい game", "input=/win.txt&headless&ticks=900");
    await won.message("ended");
    assert.equal(summaryOf(won.lines).scene, "won");
    const tab = await open("新しい game", "trace=/dev/stdout");
    await tab.state("play", ({ tick }) => tick > 20);
    await tab.screenshot("5-new-game");
  });

  test("the locals of main live on, and Shift-JIS is read as Windows writes it", async (context) => {
    const tab = await openProbe(context, "word=舞台 ①");
    tab.lines = [];
    await tab.press("n");
    assert.equal(await tab.line("word"), "word 舞台 ①");
    assert.equal(await tab.line("kind"), "kind 髙橋①");
  });

  test("the canvas fits the page, F11 fills the screen, and the mouse and a pad work", async (context) => {
    const tab = await openProbe(context);
    await tab.page.setViewportSize({ width: 500, height: 700 });
    await until("the new size", () => tab.page.$eval("canvas", ({ width, height }) => width === 500 && height === 700));
    await tab.page.mouse.click(100, 100, { button: "right" });
    await tab.line("pressed Right click");
    await tab.page.evaluate(() => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0], buttons };
      navigator.getGamepads = () => [window.pad];
      dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: window.pad }));
    });
    await until("the pad's button", async () => {
      await tab.page.evaluate(() => {
        const pressed = ++window.pad.timestamp % 8 < 4;
        window.pad.buttons[3] = { pressed, value: Number(pressed) };
      });
      return tab.lines.includes("pressed Y");
    });
    await tab.press("F11");
    await until("full screen", () => tab.page.evaluate(() => document.fullscreenElement !== null));
  });

  test("in a frame, a click gives the game the keyboard", async (context) => {
    writeFileSync(`${GAMES}/index.html`, '<input autofocus><br><iframe src="probe/index.html?mute=1" width="600" height="300"></iframe>');
    const tab = await (await newPlayer(context)).open(".");
    await tab.line("tick 10");
    await tab.page.focus("input");
    await tab.page.mouse.click(100, 100);
    await tab.line("pressed Left click"); // The probe prints one press a tick, so the key must come in a later one.
    await tab.press("g");
    await tab.line("pressed G");
  });

  test("keys are labelled as on the player's keyboard", async (context) => {
    const tab = await openProbe(context, "", () => {
      navigator.keyboard.getLayoutMap = async () => new Map([["KeyZ", "y"]]);
    });
    assert.equal(await tab.line("label"), "label Y");
    await tab.page.dispatchEvent("body", "keydown", { code: "Semicolon", key: "ö" });
    assert.equal(await tab.line("pressed"), "pressed Ö");
  });

  test("an error is shown as text, and its replay can be dropped on the page", async (context) => {
    const tab = await openProbe(context);
    await tab.press("t");
    assert.match(await tab.message("failed"), /<b>壊れた<\/b>/);
    await tab.screenshot("6-error");
    await tab.downloadReplay(`${GAMES}/error.replay`);
    await tab.drop("error.replay", readFileSync(`${GAMES}/error.replay`));
    await tab.line("tick 10");
    assert.match(await tab.message("failed"), /壊れた/);
    await tab.drop("<i>.png", Buffer.from("a picture"));
    await until("the refusal", async () => /<i>.png: this is not a Butai replay/.test(await tab.message("failed")));
  });

  test("a crash and a lost context each get a message, and the save is kept", async (context) => {
    const tab = await openProbe(context);
    await tab.press("s");
    await tab.line("pressed S");
    await tab.press("c");
    assert.match(await tab.message("failed"), /crashed/);
    const next = await tab.player.open("probe");
    assert.equal(await next.line("count"), "count 1");
    await next.line("tick 10");
    await next.page.$eval("canvas", (canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    assert.match(await next.message("failed"), /graphics/);
  });

  test("full storage gets a message, and no address can write over the earlier save", async (context) => {
    const tab = await openProbe(context);
    await tab.press("s");
    await until("the save", () => tab.page.evaluate(() => localStorage.length === 1));
    await tab.page.evaluate(() => {
      for (let size = 1 << 20; size > 1000; size >>= 1) {
        try {
          for (;;) localStorage.setItem(`other ${localStorage.length}`, "x".repeat(size));
        } catch {
          // Smaller ones may still fit.
        }
      }
    });
    await tab.press("b");
    await tab.warning("storage for this site is full; any earlier save is as it was");
    await tab.screenshot("7-storage-full");
    await (await tab.player.open("probe", "record=/saves/probe/save.butai&ticks=20")).message("ended");
    assert.equal(await (await tab.player.open("probe")).line("count"), "count 1");
  });

  test("a damaged save is kept under another name", async (context) => {
    const tab = await openProbe(context, "", () => localStorage.setItem("butai/probe/save.butai", "rubbish"));
    await tab.press("s");
    await until("the new save", () => tab.page.evaluate(() => localStorage["butai/probe/save.butai"] !== "rubbish"));
    assert.equal(await tab.page.evaluate(() => localStorage["butai/probe/save.butai.damaged"]), "rubbish");
  });

  test("blocked storage gets a message, and the game goes on", async (context) => {
    const tab = await openProbe(context, "", () => Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }));
    assert.match(await tab.page.textContent("#notice"), /blocks the page's storage/);
    await tab.press("s");
    await tab.warning("the game is not saved, because the browser blocks");
  });

  test("no WebGL 2 gets a message", async (context) => {
    const { open } = await newPlayer(context, () => (HTMLCanvasElement.prototype.getContext = () => null));
    assert.match(await (await open("probe")).message("failed"), /needs WebGL 2/);
  });

  test("a bar shows the download, and each failure of it gets a message", async (context) => {
    const { profile, open } = await newPlayer(context);
    await profile.route("**/game.data*", () => {});
    const waiting = await open("quest");
    await until("the bar", () => waiting.page.$eval("progress", (bar) => bar.value > 0.2 && bar.value < 1).catch(() => false));
    await waiting.screenshot("8-loading");
    for (const [file, answer, cause] of [
      ["game.data", (route) => route.fulfill({ body: "short" }), /"game.data" could not be downloaded: 5 bytes came/],
      ["game.wasm", (route) => route.abort(), /"game.wasm" could not be downloaded: the connection failed/],
      ["game.js?", (route) => route.fulfill({ status: 404 }), /"game.js" could not be downloaded/],
      ["game.json", (route) => route.fulfill({ status: 503 }), /"game.json" could not be downloaded: the server answered 503/],
    ]) {
      await profile.unrouteAll({ behavior: "ignoreErrors" });
      await profile.route((url) => url.href.includes(file), answer);
      assert.match(await (await open("probe")).message("failed"), cause);
    }
  });

  test("a bad address gets a message in which its text stays text", async (context) => {
    const { open } = await newPlayer(context);
    for (const [query, cause] of [
      ["scene=<img src=x>", /there is no scene "<img src=x>"/],
      ["<img>", /"<img>", which is not the name of a flag/],
      ["tiks=3", /there is no flag "--tiks"/],
      ["replay=<img src=x>", /"<img src=x>" could not be downloaded: the server answered 404/],
      [`replay=${site.replace("127.0.0.1", "localhost")}/a.replay`, /is not on this site/],
    ]) {
      const tab = await open("probe", query);
      assert.match(await tab.message("failed"), cause);
      assert.equal(await tab.page.locator("img").count(), 0);
    }
    const tab = await open("probe", "unknown=1");
    await tab.page.getByText("Start with no flags").click();
    await tab.line("tick 10");
    assert.match(await (await open("probe", "help")).message("ended"), /--word TEXT/);
  });
});
