// Rolls as pictures and as words.

/** @import { Die, Outcome, Roll } from './protocol.js' */
import { icon, make } from './dom.js';

const SHAPED = [4, 6, 8, 10, 12, 20];
// The pips of each face, as places 0 to 8 on a grid of three by three.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {Outcome} outcome
 * @returns {string}
 */
export function spell(outcome) {
  if (typeof outcome === 'boolean') return outcome ? 'yes' : 'no';
  if (typeof outcome !== 'object') return String(outcome);
  if (Array.isArray(outcome)) {
    return outcome.map((item) => (typeof item === 'object' && !('fraction' in item) ? `[${spell(item)}]` : spell(item))).join(', ');
  }
  if ('fraction' in outcome) return outcome.fraction ?? `≈${outcome.decimal}`;
  const fields = Object.entries(outcome.fields).filter(([, field]) => field !== 0);
  return fields.map(([name, field]) => (typeof field === 'number' ? `${field} ${name}` : `${name}: ${spell(field)}`)).join(', ') || 'blank';
}

/** @param {number} sides */
export function outline(sides) {
  return icon(SHAPED.includes(sides) ? `d${sides}` : 'round');
}

/**
 * The sides of the dice in a term, or 0 if they have faces of their own. Only the picture depends on it.
 * @param {string} source
 */
function sidesIn(source) {
  const [, sides] = /^(?:\w*|\(.*\))\s*d(\d+|%)/.exec(source) ?? [];
  return sides === '%' ? 100 : Number(sides ?? 0);
}

/** @param {Die} die */
function describe({ face, kept, success }) {
  if (!kept) return `${spell(face)} (does not count)`;
  return success ? `${spell(face)} (success)` : spell(face);
}

/**
 * @param {Die} die
 * @param {number} sides
 */
function drawDie(die, sides) {
  const text = spell(die.face);
  const pips = sides === 6 && typeof die.face === 'number' ? PIPS[die.face - 1] : undefined;
  const element = make('span', 'die');
  if (pips) {
    const places = Array.from({ length: 9 }, (_, place) => make('i', pips.includes(place) ? 'pip' : ''));
    element.append(outline(sides), make('span', 'pips', ...places));
  } else if (sides > 0 && text.length <= 3) {
    element.append(outline(sides), make('span', `face on-d${sides}`, text));
  } else {
    element.append(make('span', 'tile', text));
  }
  element.classList.toggle('dropped', !die.kept);
  element.classList.toggle('success', die.success === true);
  element.setAttribute('role', 'img');
  element.setAttribute('aria-label', describe(die));
  return element;
}

/** @param {Roll} roll */
export function drawRoll({ label, value, terms, unseen, chance }) {
  const dice = terms.flatMap((term) => term.dice.map((die) => drawDie(die, sidesIn(term.source))));
  const total = spell(value);
  return make('div', 'roll',
    make('p', 'roll-label', label),
    make('div', dice.length > 12 ? 'dice many' : 'dice', ...dice, unseen > 0 ? `and ${unseen} more` : ''),
    make('p', total.length > 8 ? 'total long' : 'total', total),
    make('p', 'roll-chance', chance));
}

/** @param {Roll} roll */
export function rollInWords({ label, value, terms, chance }) {
  const dice = terms.flatMap((term) => term.dice).slice(0, 20);
  return `${label}: ${spell(value)}. Dice: ${dice.map(describe).join(', ')}. ${chance}`;
}

/** @param {Roll} roll */
export function historyEntry({ label, value, terms, unseen }) {
  const most = 20;
  const dice = terms.flatMap((term) => term.dice);
  const faces = dice.slice(0, most).flatMap(({ face, kept, success }) => (
    [make(kept ? 'span' : 's', success ? 'success' : '', spell(face).replaceAll(', ', ' + '), success ? '✓' : ''), ' ']));
  if (dice.length + unseen > most) faces.push('…');
  return make('li', '', make('code', '', label), make('span', 'faces', ...faces), make('b', '', spell(value)));
}
