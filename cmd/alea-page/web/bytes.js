// Bytes as text, and compression, for the engine's module and for links.

/** @param {string} text With seven bits in each character, as pack.go writes it. */
export function fromSevenBits(text) {
  const bytes = new Uint8Array(Math.floor(text.length * 7 / 8));
  for (let i = 0, filled = 0, pending = 0, count = 0; i < text.length; i++) {
    pending = (pending << 7) | (text.charCodeAt(i) & 0x7f);
    count += 7;
    if (count < 8) continue;
    count -= 8;
    bytes[filled++] = pending >> count;
  }
  return bytes;
}

/** @param {string} text */
export function fromBase64Url(text) {
  const characters = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** @param {Uint8Array} bytes */
export function toBase64Url(bytes) {
  const characters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(characters).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/**
 * Compresses or expands bytes. It throws a RangeError as soon as there are too many.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} stream
 */
export async function transform(bytes, stream, most = Infinity) {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader();
  const chunks = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > most) {
      await reader.cancel();
      throw new RangeError(`more than ${most} bytes`);
    }
    chunks.push(chunk.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/**
 * Reads UTF-8, or UTF-16 with its mark, as the alea command does. It gives nothing for other bytes.
 * @param {Uint8Array} bytes
 */
export function decodeText(bytes) {
  const marked = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
