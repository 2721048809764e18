// Colours for program text, in either language. They are a guess by the look of each word; only the engine parses.

import { DATA } from './data.js';
import { make } from './dom.js';

const ALEA = new RegExp(DATA.Alea, 'gu');
const ANYDICE = new RegExp(DATA.AnyDice, 'gu');

/** @param {string} program */
export function tokensOf(program) {
  return /^\s*(output\b(?!\s*=)|function\s*:|\\|%%anydice)/m.test(program) ? ANYDICE : ALEA;
}

/**
 * Cuts a line into stretches, each with the name of its colour.
 * @param {RegExp} tokens
 * @param {string} line
 */
function stretches(tokens, line) {
  const all = [];
  let start = 0;
  for (const match of line.matchAll(tokens)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0];
    if (!kind) continue;
    all.push({ kind: '', start, end: match.index });
    start = match.index + match[0].length;
    all.push({ kind, start: match.index, end: start });
  }
  return [...all, { kind: '', start, end: line.length }];
}

/**
 * Colours part of a line.
 * @param {RegExp} tokens
 * @param {string} line
 */
export function coloured(tokens, line, from = 0, to = line.length) {
  return stretches(tokens, line).flatMap(({ kind, start, end }) => {
    const text = line.slice(Math.max(start, from), Math.min(end, to));
    if (!text) return [];
    return [kind ? make('span', `code-${kind}`, text) : text];
  });
}

/**
 * The first lines of a program, to show what it is.
 * @param {string} program
 */
export function preview(program, most = 3) {
  const lines = program.trim().split('\n', most + 1);
  const shown = lines.slice(0, most).map((line) => make('span', '', ...coloured(tokensOf(program), line.slice(0, 200))));
  if (lines.length > most) shown.at(-1)?.append(' …');
  return make('code', 'preview', ...shown);
}
