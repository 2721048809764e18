// Which program the editor holds: that of the address, or the page's own calculator, or else the draft. Only typing stores a program.

/** @import { Shared } from './link.js' */
import { resetAssist } from './assist.js';
import { decodeText, fromBase64Url } from './bytes.js';
import { isCalculator, showCalculator } from './calculator.js';
import { DATA } from './data.js';
import { afterPause, button, byId, make } from './dom.js';
import { ownDraft, storedDraft, storeDraft } from './drafts.js';
import { editor, load } from './editor.js';
import { givenValues, inputsBox, resetInputs } from './inputs.js';
import { fromFragment, plainFragment } from './link.js';
import { toast } from './notices.js';
import { chooseCurve, run } from './odds.js';
import { pickDice, pickedDice } from './roller.js';
import { closeDialogs, shownView, showView } from './views.js';

const FIRST_PROGRAM = '# Type any roll here\n4d6 drop lowest';

const banner = byId('banner', HTMLElement);

/** @type {string | null} The stored draft that the editor's text grew from. */
let origin = null;
/** The text that was opened, unless that is the user's own. */
let borrowed = '';
let warnedOfStorage = false;

/** @typedef {{values: Record<string, string>, isRolling: boolean, dice?: string, isCalculator: boolean, isDraft?: boolean}} Place What a reload brings back. */

// Safari refuses to change the history often.
const keepPlace = afterPause(100, () => {
  /** @type {Place} */
  const place = { values: givenValues(), isRolling: shownView() === 'roller', dice: pickedDice(), isCalculator: isCalculator(), isDraft: origin !== null };
  history.replaceState(place, '');
});

/** @param {(Node | string)[]} content */
function showBanner(...content) {
  banner.hidden = content.length === 0;
  banner.replaceChildren(...content);
}

/**
 * @param {Omit<Shared, 'curve'> & {dice?: string}} shared
 * @param {{quick?: boolean}} how
 */
function open({ program, view, values, dice }, how) {
  /** @type {Place} */
  const place = history.state ?? { values, isRolling: view === 'roller', dice, isCalculator: view === 'calculator' };
  borrowed = program === ownDraft() || program === FIRST_PROGRAM ? '' : program;
  load(program);
  resetAssist();
  resetInputs(place.values);
  showCalculator(place.isCalculator ? program : undefined, DATA.Calculator?.Name);
  closeDialogs();
  if (place.isRolling) pickDice(place.dice);
  showView(place.isRolling ? 'roller' : 'odds');
  scrollTo(0, 0);
  run(how);
  if (borrowed && !(DATA.Calculator && place.isCalculator)) offerWayBack(program);
}

/** @param {string} [dice] To show in the roller. */
function openFirst(dice) {
  const view = dice && 'roller';
  if (DATA.Calculator && !history.state?.isDraft) {
    origin = null;
    return open({ program: decodeText(fromBase64Url(DATA.Calculator.Program)) ?? '', view: view ?? 'calculator', values: {}, dice }, {});
  }
  origin = storedDraft();
  // If a draft is what ended the tab, it must not do so again unasked.
  open({ program: origin?.trim() ? origin : FIRST_PROGRAM, view, values: {}, dice }, { quick: true });
}

/** @param {string} shown */
function offerWayBack(shown) {
  const [own, last] = [ownDraft(), storedDraft()];
  const wayTo = (/** @type {string} */ draft, /** @type {string} */ words) => button('link', () => {
    location.hash = plainFragment(draft);
    editor.focus();
  }, words);
  if (!own?.trim()) return;
  showBanner(make('span', '', 'Your own draft is kept.'), wayTo(own, 'Back to it'));
  if (last?.trim() && last !== own && last !== shown) banner.append(wayTo(last, 'Or to your last change'));
}

async function openAddress() {
  const { hash } = location;
  keepPlace.cancel();
  showBanner();
  if (!hash) return openFirst();
  try {
    const shared = await fromFragment(hash);
    if (location.hash !== hash) return;
    if (shared.view === 'roller' && pickDice(shared.program)) return openFirst(shared.program);
    origin = shared.program === storedDraft() ? shared.program : null;
    if (shared.curve !== 'exactly') chooseCurve(shared.curve);
    open(shared, {});
  } catch (error) {
    openFirst();
    showBanner(make('b', '', error instanceof Error ? error.message : String(error)), button('link', () => showBanner(), 'Dismiss'));
  }
}

/** Reports whether the editor still has at least half the words that were opened, whatever has become of their numbers. */
function isBorrowed() {
  const wordsOf = (/** @type {string} */ text) => new Set(text.match(/\p{L}+|[^\p{L}\d\s]/gu));
  const [before, now] = [wordsOf(borrowed), wordsOf(editor.value)];
  return borrowed !== '' && 2 * [...before].filter((word) => now.has(word)).length >= Math.max(before.size, now.size);
}

function keepDraft() {
  const lasting = storeDraft(editor.value, origin, !isBorrowed());
  origin = editor.value;
  if (!lasting && !warnedOfStorage) {
    warnedOfStorage = true;
    toast('This browser does not let the page keep your draft. Share makes a link that does.');
  }
  // A reload must bring back what was typed, and not the link that it began as.
  if (location.hash) history.replaceState(history.state, '', location.href.split('#', 1)[0]);
  keepPlace();
}

/** @param {Promise<void>} ready */
export async function startProgram(ready) {
  editor.addEventListener('input', keepDraft);
  inputsBox.addEventListener('adjusted', keepPlace);
  for (const event of ['shown', 'picked']) addEventListener(event, keepPlace, { capture: true });
  await ready;
  addEventListener('hashchange', openAddress);
  if (origin === null) openAddress(); // unless the user has begun to type
}
