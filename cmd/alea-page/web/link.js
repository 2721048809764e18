// Links that hold a program. They are stored data: docs/page.md gives the format, and every form must open for good.

/** @import { Curve } from './protocol.js' */
import { fromBase64Url, toBase64Url, transform } from './bytes.js';
import { CURVES } from './protocol.js';

/** @typedef {{program: string, curve: Curve, view?: string, values: Record<string, string>}} Shared */

const LONGEST_PLAIN = 1500; // characters; chat programs cut a message at about 2,000
const MOST_EXPANDED = 256 << 10; // bytes; a short link must not swell into more than the editor can show

const DAMAGED = 'This link was cut short, or is damaged. Ask for it again, and copy all of it.';

/** @param {string} text */
function encoded(text) {
  // The round trip mends half a surrogate pair, which cannot be encoded.
  const whole = new TextDecoder('utf-8', { ignoreBOM: true }).decode(new TextEncoder().encode(text));
  // Chat programs and Markdown take these for the end of a link.
  const escape = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(whole).replace(/[!'()*~]|[._-]$/g, escape);
}

/** @param {string} program */
export function plainFragment(program) {
  return `p=${encoded(program)}`;
}

/** @param {Shared} shared */
export async function toFragment({ program, curve, view, values }) {
  if (!program) return '';
  let form = plainFragment(program);
  const bytes = new TextEncoder().encode(program);
  if (form.length > LONGEST_PLAIN && bytes.length <= MOST_EXPANDED) {
    const packed = `z1=${encoded(toBase64Url(await transform(bytes, new CompressionStream('deflate'))))}`;
    if (packed.length < form.length) form = packed;
  }
  const options = [`n=${program.length}`];
  if (curve !== 'exactly') options.push(`curve=${curve}`);
  if (view) options.push(`view=${view}`);
  for (const [name, value] of Object.entries(values)) options.push(`i.${encoded(name)}=${encoded(value)}`);
  return `#${options.join('&')}&${form}`;
}

/**
 * Reads a fragment, or throws an Error whose message is for the user.
 * @param {string} fragment
 * @returns {Promise<Shared>}
 */
export async function fromFragment(fragment) {
  // The program comes last and takes all the rest, so a link written by hand may hold & and =.
  const match = /^#((?:[^&=]+=[^&]*&)*?)(p|z\d+)=(.*)$/s.exec(fragment);
  if (!match) throw new Error(DAMAGED);
  const [, options, form, payload] = match;
  if (form !== 'p' && form !== 'z1') throw new Error('This link was made by a newer alea. Open it with a newer copy of this page.');
  const asked = new URLSearchParams(options.replaceAll('+', '%2B'));
  const curve = CURVES.find((known) => known === asked.get('curve')) ?? 'exactly';
  const values = Object.fromEntries([...asked].flatMap(([key, value]) => (key.startsWith('i.') ? [[key.slice(2), value]] : [])));
  try {
    const program = form === 'p' ? decodeURIComponent(payload) : await expand(decodeURIComponent(payload));
    if (program.length < Number(asked.get('n'))) throw new Error(DAMAGED);
    return { program, curve, view: asked.get('view') ?? undefined, values };
  } catch (cause) {
    throw new Error(cause instanceof RangeError ? 'This link holds more than 256 KiB, which is too much to open.' : DAMAGED, { cause });
  }
}

/** @param {string} payload */
async function expand(payload) {
  const bytes = await transform(fromBase64Url(payload), new DecompressionStream('deflate'), MOST_EXPANDED);
  return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
}
