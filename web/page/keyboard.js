// Which keys go to the game, and what they show on the player's keyboard.

/** Key codes by their USB usage numbers. @type {Map<number, string>} */
const CODES = new Map([
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter, at) => /** @type {const} */ ([4 + at, `Key${letter}`])),
  ...["Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "IntlHash", "Semicolon", "Quote", "Backquote",
    "Comma", "Period", "Slash"].map((code, at) => /** @type {const} */ ([45 + at, code])),
]);

/** @type {Map<string, string>} */
const characters = new Map();

/** @type {PageCalls["characterOfKey"]} */
export function characterOfKey(usage) {
  return characters.get(CODES.get(usage) ?? "")?.codePointAt(0) ?? 0;
}

/** @param {KeyboardEvent} event */
function isForBrowser(event) {
  const isShortcut = event.metaKey || (event.ctrlKey && ["r", "l"].includes(event.key.toLowerCase()));
  return isShortcut || event.key === "F5" || event.key === "F12";
}

export async function watchKeyboard() {
  // In a frame, as on itch.io, a click would give the page the keyboard. The game cancels that with the rest of the click.
  addEventListener("pointerdown", () => window.focus(), { capture: true });
  // It captures, so that it comes before the game.
  addEventListener("keydown", (event) => {
    if (isForBrowser(event)) return event.stopImmediatePropagation();
    const isPlain = !event.shiftKey && !event.altKey && !event.getModifierState("AltGraph");
    if (isPlain && event.key.length === 1) characters.set(event.code, event.key.toLowerCase());
  }, { capture: true });
  try {
    for (const [code, key] of await navigator.keyboard?.getLayoutMap?.() ?? []) characters.set(code, key);
  } catch {
    // A page in a frame may not ask. Like Firefox and Safari, it then learns each key as that is pressed.
  }
}
