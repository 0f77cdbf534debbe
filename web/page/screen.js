// What the page shows round the game. All text is set as text, never as HTML.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`index.html has no element "${id}".`);
  return found;
}

/**
 * @param {"loading" | "running" | "ended" | "failed"} state
 * @param {string} message
 * @param {[label: string, act: () => void][]} actions
 */
export function show(state, message = "", actions = []) {
  document.body.dataset.state = state;
  element("message").textContent = message;
  element("progress").hidden = state !== "loading";
  element("actions").replaceChildren(...actions.map(([label, act]) =>
    Object.assign(document.createElement("button"), { textContent: label, onclick: act })));
}

/**
 * @param {string} name
 * @param {number} part From 0 to 1.
 */
export function showProgress(name, part) {
  document.title = element("heading").textContent = name;
  element("progress").setAttribute("value", String(part));
}

let noticeTimer = 0;

/** A line over the game, for a while. @param {string} text */
export function notify(text) {
  const seconds = 8;
  Object.assign(element("notice"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (element("notice").hidden = true), seconds * 1000);
}

/** A canvas keeps its first context for good, so each run gets a new one. */
export function replaceCanvas() {
  const canvas = Object.assign(document.createElement("canvas"), { id: "canvas", oncontextmenu: () => false });
  element("canvas").replaceWith(canvas);
  return canvas;
}

export function toggleFullScreen() {
  if (!document.fullscreenEnabled) return;
  if (document.fullscreenElement !== null) {
    void document.exitFullscreen();
  } else if (navigator.userActivation.isActive) {
    void document.documentElement.requestFullscreen();
  } else {
    // A game that starts in full screen must wait for a press.
    const pressed = new AbortController();
    for (const type of ["keyup", "pointerup"]) {
      addEventListener(type, () => {
        pressed.abort();
        if (document.fullscreenElement === null) toggleFullScreen();
      }, { signal: pressed.signal });
    }
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function offerDownload(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  const secondsToStart = 60;
  setTimeout(() => URL.revokeObjectURL(href), secondsToStart * 1000);
}

/** Shows the buttons whenever the mouse moves. */
export function showTools() {
  const secondsShown = 3;
  const tools = element("tools");
  let timer = 0;
  const wake = () => {
    tools.classList.remove("idle");
    clearTimeout(timer);
    timer = window.setTimeout(() => tools.classList.add("idle"), secondsShown * 1000);
  };
  addEventListener("pointermove", wake);
  // Or the game's Space and Enter would press the button again.
  tools.addEventListener("click", (event) => event.target instanceof HTMLElement && event.target.blur());
  element("full-screen").hidden = !document.fullscreenEnabled;
  tools.hidden = false;
  wake();
}
