// Fetches the game, and the files that the address names.

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {CreateGame} create
 * @property {Uint8Array} wasm
 * @property {Map<string, Uint8Array>} files By their paths in the game.
 */

/**
 * @param {string} address
 * @param {{ size?: number, onBytes?: (count: number) => void, init?: RequestInit }} options
 */
async function fetchBytes(address, { size, onBytes, init }) {
  const name = address.replace(/\?v=\w+$/, "");
  /** @param {string} cause */
  const failure = (cause) => new Error(`"${name}" could not be downloaded: ${cause}.`);
  const lost = () => {
    throw failure("the connection failed");
  };
  const response = await fetch(address, init).catch(lost);
  if (!response.ok || response.body === null) throw failure(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let chunk; !(chunk = await reader.read().catch(lost)).done;) {
    chunks.push(chunk.value);
    onBytes?.(chunk.value.length);
  }
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  if (size !== undefined && bytes.length !== size) throw failure(`${bytes.length} bytes came, and it has ${size}`);
  return bytes;
}

/** So that a link can't make the game run a file from anywhere else. @param {string} address */
export async function fetchFromThisSite(address) {
  if (!URL.canParse(address, location.href) || new URL(address, location.href).origin !== location.origin) {
    throw new Error(`"${address}" is not on this site, so it is not loaded. Download it, and drop it on this page.`);
  }
  return fetchBytes(address, { init: { mode: "same-origin", cache: "no-cache" } });
}

/**
 * @param {(name: string, part: number) => void} onProgress
 * @returns {Promise<Game>}
 */
export async function fetchGame(onProgress) {
  const text = new TextDecoder().decode(await fetchBytes("game.json", { init: { cache: "no-store" } }));
  /** @type {Manifest} */
  const manifest = await new Response(text).json().catch(() => {
    throw new Error('"game.json" is damaged.');
  });
  const dataSize = manifest.files.reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  /** @param {number} count */
  const onBytes = (count) => onProgress(manifest.name, (received += count) / (manifest.wasmSize + dataSize));
  onBytes(0);
  // The version keeps a cache from mixing the files of two releases.
  const version = `?v=${manifest.version}`;
  const [wasm, data, script] = await Promise.all([
    fetchBytes(`game.wasm${version}`, { size: manifest.wasmSize, onBytes }),
    fetchBytes(`game.data${version}`, { size: dataSize, onBytes }),
    import(new URL(`game.js${version}`, location.href).href).catch(() => {
      throw new Error('"game.js" could not be downloaded.');
    }),
  ]);
  let end = 0;
  const files = new Map(manifest.files.map(({ path, size }) => [`/game/${path}`, data.subarray(end, (end += size))]));
  return { name: manifest.name, create: script.default, wasm, files };
}
