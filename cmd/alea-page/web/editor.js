// The editor: a plain text area, over a copy of its text that has colours, line numbers and the mark of an error.

/** @import { Place } from './protocol.js' */
import { byId, make } from './dom.js';
import { coloured, tokensOf } from './highlight.js';

// Beyond these, redrawing the copy would slow the typing, and the text area shows itself.
const MOST_CHARACTERS = 30_000;
const MOST_LINES = 1000;

export const editor = byId('program', HTMLTextAreaElement);
const frame = byId('editor', HTMLElement);
const mirror = byId('mirror', HTMLElement);

/**
 * Turns a place in characters into offsets in its line, at which it ends at the latest.
 * @param {string} line
 * @param {Place} place
 */
function offsets(line, { column, length }) {
  const characters = [...line];
  const lengthOf = (/** @type {number} */ count) => characters.slice(0, count).join('').length;
  return { start: lengthOf(column - 1), end: lengthOf(column - 1 + length) };
}

/**
 * @param {RegExp} tokens
 * @param {string} line
 * @param {Place} place
 */
function markedLine(tokens, line, place) {
  const { start, end } = offsets(line, place);
  const mark = make('mark', start === end ? 'gap' : '', ...coloured(tokens, line, start, end));
  return make('div', 'faulty', ...coloured(tokens, line, 0, start), mark, ...coloured(tokens, line, end));
}

/**
 * Redraws the copy, with a place marked or none.
 * @param {Place} [place]
 */
export function mark(place) {
  const lines = editor.value.split('\n', MOST_LINES + 1);
  const plain = editor.value.length > MOST_CHARACTERS || lines.length > MOST_LINES;
  const tokens = tokensOf(plain ? '' : editor.value);
  frame.classList.toggle('plain', plain);
  editor.setAttribute('aria-invalid', String(Boolean(place)));
  mirror.replaceChildren(...(plain ? [] : lines).map((line, i) => (
    place?.line === i + 1 ? markedLine(tokens, line, place) : make('div', '', ...coloured(tokens, line)))));
}

/** @param {Place} place */
export function select(place) {
  const lines = editor.value.split('\n', place.line);
  const { start, end } = offsets(lines.pop() ?? '', place);
  const lineStart = lines.reduce((sum, line) => sum + line.length + 1, 0);
  editor.setSelectionRange(lineStart + start, lineStart + end);
  editor.focus();
  mirror.querySelector('mark')?.scrollIntoView({ block: 'nearest' });
}

/**
 * Shows another program. This is not typing, so nothing is stored.
 * @param {string} program
 */
export function load(program) {
  editor.value = program;
  frame.scrollTop = 0;
  mark();
}

/**
 * Types text in place of a stretch, or of the selection.
 * @param {string} text
 */
export function type(text, start = editor.selectionStart, end = editor.selectionEnd) {
  editor.focus();
  editor.setSelectionRange(start, end);
  // Only this old way leaves the change for the user to undo.
  if (!document.execCommand('insertText', false, text)) {
    editor.setRangeText(text, start, end, 'end');
    editor.dispatchEvent(new InputEvent('input'));
  }
}

editor.addEventListener('input', () => mark());
// The frame hears of a key last, when completion has had its say.
frame.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || event.defaultPrevented || event.isComposing) return;
  const before = editor.value.slice(0, editor.selectionStart);
  const [indent] = /^[ \t]*/.exec(before.slice(before.lastIndexOf('\n') + 1)) ?? [];
  if (!indent) return;
  event.preventDefault();
  type(`\n${indent}`);
});
