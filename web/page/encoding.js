// Legacy text, through the browser's own decoders.

/** Names that iconv has and browsers don't. @type {Record<string, string | undefined>} */
const LABELS = { cp932: "shift_jis", cp936: "gbk", cp949: "euc-kr", cp950: "big5", cp874: "windows-874" };

/**
 * Decodes up to the first invalid character. Null if the encoding is unknown.
 * @type {PageCalls["decode"]}
 */
export function decode(encoding, bytes) {
  const label = LABELS[encoding.toLowerCase()] ?? encoding;
  const open = () => new TextDecoder(label, { fatal: true, ignoreBOM: true });
  try {
    return { text: open().decode(bytes), bytesRead: bytes.length };
  } catch (error) {
    if (error instanceof RangeError) return null;
  }
  // The error doesn't say where the text is invalid, so it is read again one byte at a time.
  const decoder = open();
  const valid = { text: "", bytesRead: 0 };
  try {
    for (let end = 1; end <= bytes.length; ++end) {
      const character = decoder.decode(bytes.subarray(end - 1, end), { stream: true });
      valid.text += character;
      if (character !== "") valid.bytesRead = end;
    }
  } catch {
    // That is the place.
  }
  return valid;
}
