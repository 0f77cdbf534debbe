import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { testDesktop } from "./desktop.js";
import { GAMES } from "./support.js";

const root = process.env.MINIMAL_ROOT;
const path = (file) => `${GAMES}/${file}`.slice(root.length);

const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"],
  { stdio: ["ignore", "pipe", "ignore"] });
process.env.DISPLAY = `:${String(await once(server.stdout, "data")).trim()}`;
server.stdout.destroy();
server.unref();
process.on("exit", () => server.kill());

test("a game links only the C and C++ runtimes, and the system has none of Butai's libraries", () => {
  const needed = execFileSync("objdump", ["-p", `${GAMES}/quest/quest`], { encoding: "utf8" }).match(/(NEEDED|RUNPATH|RPATH) .*/g);
  assert.deepEqual(needed.filter((line) => !/ (lib(c|m|gcc_s|stdc\+\+)\.so|ld-linux)/.test(line)), []);
  assert.deepEqual(readdirSync(`${root}/usr/share/doc`).filter((name) => /sdl|tbb|hwy|fmt|pugi|stb|gltf|b64|vlgothic/.test(name)), []);
});

testDesktop({
  command: (game) => ["chroot", root, path(`${game}/${game}`)],
  path,
  saves: `${root}/home/.local/share`,
  env: { HOME: "/home", XDG_DATA_HOME: "" },
});
