// The strip under the editor: completions, help on the word at the cursor, and keys that a phone hides.

/** @import { Engine } from './engine.js' */
import { afterPause, button, byId, make } from './dom.js';
import { editor, type } from './editor.js';
import { helpEngine, showHelpText } from './help.js';
import { announce } from './notices.js';

const KEYS = ['d', '+', '-', '>=', '(', ')', '!', '=', ',', 'vs', '*', '<=', '[', ']', '{', '}', '"', ':'];
const MOST_WORDS = 12;

const strip = byId('assist', HTMLElement);
const list = byId('completions', HTMLElement);
const tip = byId('tip', HTMLButtonElement);

/** @type {{typed: string, words: string[], chosen: number, browsed: boolean} | undefined} */
let offer;
let helpText = '';

/**
 * Asks about the cursor's place. There is no reply if the cursor or the text has changed since.
 * @param {Engine} runner It knows the program's own names, but may be busy.
 * @param {'complete' | 'inspect'} op
 */
async function askAtCursor(runner, op) {
  const { value, selectionEnd } = editor;
  const engine = runner.idle ? runner : helpEngine;
  const { replies } = await engine.ask({ op, text: value.slice(0, selectionEnd), after: value.slice(selectionEnd) });
  return editor.value === value && editor.selectionEnd === selectionEnd ? replies.at(0) : undefined;
}

/** @param {typeof offer} next */
function show(next) {
  offer = next;
  list.hidden = !next;
  list.replaceChildren(...(next?.words ?? []).map((word, i) => {
    const option = make('li', '', word);
    option.id = `completion-${i}`;
    option.setAttribute('role', 'option');
    option.setAttribute('aria-selected', String(i === next?.chosen));
    option.addEventListener('click', () => accept(word));
    return option;
  }));
  if (next?.browsed) editor.setAttribute('aria-activedescendant', `completion-${next.chosen}`);
  else editor.removeAttribute('aria-activedescendant');
  if (next) strip.scrollLeft = /** @type {HTMLElement} */ (list.children[next.chosen]).offsetLeft - strip.clientWidth / 3;
}

/** @param {string} word */
function accept(word) {
  const { value, selectionEnd: at } = editor;
  const [rest = ''] = /^[\p{L}\p{N}_]+/u.exec(value.slice(at)) ?? [];
  if (offer) type(word, at - offer.typed.length, word.slice(offer.typed.length).endsWith(rest) ? at + rest.length : at);
  show(undefined);
}

/**
 * @param {Engine} runner
 * @param {boolean} asked By a key, and not just by typing.
 */
async function complete(runner, asked) {
  const reply = await askAtCursor(runner, 'complete');
  if (!reply) return;
  const { text: typed = '', words = [] } = reply;
  // One letter is too often the d of a die, and a whole word needs no finishing.
  const wanted = asked || (typed.length > 1 && !words.includes(typed));
  if (!wanted || words.length === 0 || document.activeElement !== editor) return;
  show({ typed, words: words.slice(0, asked ? undefined : MOST_WORDS), chosen: 0, browsed: false });
  announce(`Tab completes ${words[0]}`);
}

/** @param {Engine} runner */
async function inspect(runner) {
  const reply = await askAtCursor(runner, 'inspect');
  if (!reply) return;
  helpText = reply.text ?? '';
  const [signature, ...summary] = helpText.split('\n\n', 1)[0].split('\n');
  tip.hidden = !helpText;
  byId('tip-text', HTMLElement).replaceChildren(make('code', '', signature), ' ', summary.join(' '));
}

/**
 * Obeys a key while completions are offered, and says whether it did.
 * @param {KeyboardEvent} event
 */
function steer({ key, shiftKey, ctrlKey, metaKey }) {
  if (!offer || shiftKey || ctrlKey || metaKey) return false;
  const { words, chosen, browsed } = offer;
  if (key === 'Tab' || (key === 'Enter' && browsed)) {
    accept(words[chosen]);
  } else if (key === 'ArrowDown' || (key === 'ArrowUp' && browsed)) {
    const step = key === 'ArrowDown' ? 1 : words.length - 1;
    show({ ...offer, chosen: browsed ? (chosen + step) % words.length : chosen, browsed: true });
  } else {
    show(undefined);
    return key === 'Escape';
  }
  return true;
}

/** @param {Engine} runner */
export function startAssist(runner) {
  const inspectSoon = afterPause(350, () => inspect(runner));
  editor.addEventListener('input', (event) => {
    show(undefined);
    // A phone's keyboard sends each word as a composition.
    if (/^(insert(Composition)?Text|deleteContentBackward)$/.test(event.inputType)) complete(runner, false);
    inspectSoon();
  });
  editor.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    if (event.key === ' ' && event.ctrlKey) complete(runner, true);
    else if (event.key === 'F1') inspect(runner).then(() => showHelpText(helpText));
    else if (!steer(event)) return;
    event.preventDefault();
  });
  editor.addEventListener('keyup', inspectSoon);
  editor.addEventListener('click', () => {
    show(undefined);
    inspectSoon();
  });
  // A phone has no room for the strip until it is needed. It then stays, so that no button moves under a finger.
  editor.addEventListener('focus', () => strip.classList.add('used'));
  editor.addEventListener('blur', () => show(undefined));

  tip.addEventListener('click', () => showHelpText(helpText));
  byId('keys', HTMLElement).append(...KEYS.map((key) => {
    const element = button('', () => type(key === 'vs' ? ' vs ' : key), key);
    element.tabIndex = -1; // a real keyboard has them all
    return element;
  }));
  // The editor keeps the focus, and a phone its keyboard.
  strip.addEventListener('mousedown', (event) => event.preventDefault());
}

/** Forgets the help on a program that is no longer shown. */
export function resetAssist() {
  tip.hidden = true;
  show(undefined);
}
