// What the tests of every target share. Every wait is for something seen, never for a time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

export const { GAMES, NEW_GAME, SCREENSHOTS } = process.env;

export async function until(what, test) {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(30)) {
    const found = await test();
    if (found) return found;
  }
  assert.fail(`never saw ${what}`);
}

export const summaryOf = (lines) => JSON.parse(lines.findLast((line) => line.startsWith('{"ticks"')));

/** Of the run that wrote knight.replay; null without the public data. */
export const KNIGHT = process.env.KNIGHT_SUMMARY ? summaryOf([process.env.KNIGHT_SUMMARY]) : null;

export function nativeSummary(game, ...flags) {
  return summaryOf(execFileSync(`build/bin/${game}`, ["--headless", ...flags], { encoding: "utf8" }).split("\n"));
}

/** A running game. Each target adds `press`, `hold`, `release`, `screenshot` and `close`. */
export class Playing {
  lines = [];

  line(start) {
    return until(`"${start}"`, () => this.lines.findLast((line) => line.startsWith(start)));
  }

  /** Waits for a tick of the trace. */
  state(what, test) {
    return until(what, () => {
      const line = this.lines.findLast((one) => one.startsWith('{"tick":'));
      const state = line && JSON.parse(line);
      return state && test(state) && state;
    });
  }

  selects(label) {
    const selected = (state) => state.objects.findLast((object) => "selected" in object)?.selected;
    return this.state(`"${label}" selected`, (state) => selected(state)?.startsWith(label));
  }
}

/** Start, move, pause, save, start again and find the save. `start` takes the game's flags. */
export async function playQuest(start, isSaved) {
  const flags = ["--trace", "/dev/stdout", "--trace-every", "3"];
  const hero = (state) => state.objects.find((object) => object.name === "Player");
  const volume = (state) => state.data?.Saved?.["butai.volume.music"];

  let game = await start(flags);
  let state = await game.state("the title", ({ scene, tick }) => scene === "title" && tick > 30);
  assert.equal(volume(state), undefined);
  await game.screenshot("1-title");
  await game.press("Enter");
  state = await game.state("play", ({ objects }) => objects.some((object) => object.state === "Play"));
  const [x, , z] = hero(state).pos;
  await game.hold("w");
  await game.state("the hero move", (now) => Math.hypot(hero(now).pos[0] - x, hero(now).pos[2] - z) > 1);
  await game.release("w");
  await game.screenshot("2-moved");

  await game.press("Escape");
  await game.selects("Resume");
  for (const label of ["Restart", "How to play", "Settings"]) {
    await game.press("ArrowDown");
    await game.selects(label);
  }
  await game.press("Enter");
  await game.selects("Music");
  await game.press("ArrowLeft");
  const chosen = volume(await game.state("the volume change", (now) => volume(now) < 1));
  await game.screenshot("3-settings");
  await until("the save", isSaved);
  await game.close();

  game = await start(flags);
  state = await game.state("the title again", ({ scene, tick }) => scene === "title" && tick > 30);
  assert.equal(volume(state), chosen);
  return game;
}
