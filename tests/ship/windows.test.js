import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { userInfo } from "node:os";
import { test } from "node:test";

import { testDesktop } from "./desktop.js";
import { GAMES } from "./support.js";

const path = (file) => `C:\\ゲーム\\${file}`;

test("a game opens no console", () => {
  const headers = execFileSync("x86_64-w64-mingw32-objdump", ["-p", `${GAMES}/quest/quest.exe`], { encoding: "utf8", maxBuffer: 1e8 });
  assert.match(headers, /^Subsystem.*\(Windows GUI\)/m);
});

testDesktop({
  command: (game) => ["wine", path(`${game}\\${game}.exe`)],
  path,
  saves: `${process.env.WINEPREFIX}/drive_c/users/${userInfo().username}/AppData/Roaming`,
  env: {},
});
