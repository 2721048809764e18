// The roller's choice of dice.

import { byId, make } from './dom.js';
import { outline } from './faces.js';

const COMMON_SIDES = [2, 4, 6, 8, 10, 12, 20, 100];

const count = byId('count', HTMLInputElement);
const sides = byId('sides', HTMLInputElement);
const bonus = byId('bonus', HTMLInputElement);

/** @param {HTMLInputElement} input */
function valueOf(input) {
  const typed = Math.round(input.valueAsNumber);
  return Number.isNaN(typed) ? Number(input.defaultValue) : Math.min(Math.max(typed, Number(input.min)), Number(input.max));
}

/** The dice in alea's notation. */
export function picked() {
  const added = valueOf(bonus);
  const dice = `${valueOf(count)}d${valueOf(sides)}`;
  return added === 0 ? dice : `${dice} ${added < 0 ? '-' : '+'} ${Math.abs(added)}`;
}

/**
 * Picks the dice that picked would spell so, and says whether there are any.
 * @param {string} dice
 */
export function pick(dice) {
  const [, ...parts] = /^(\d+)d(\d+)(?: ([-+]) (\d+))?$/.exec(dice) ?? [];
  const numbers = [parts[0], parts[1], `${parts[2] ?? ''}${parts[3] ?? 0}`].map(Number);
  const fits = [count, sides, bonus].every((input, i) => numbers[i] >= Number(input.min) && numbers[i] <= Number(input.max));
  if (fits) [count.valueAsNumber, sides.valueAsNumber, bonus.valueAsNumber] = numbers;
  sides.dispatchEvent(new Event('input'));
  return fits;
}

/** @param {() => void} onChange */
export function startPicker(onChange) {
  const radios = COMMON_SIDES.map((n) => {
    const radio = make('input', 'unseen');
    Object.assign(radio, { type: 'radio', name: 'die', value: String(n), checked: n === valueOf(sides) });
    radio.addEventListener('change', () => set(sides, n));
    byId('common-dice', HTMLElement).append(make('label', '', radio, make('span', '', outline(n), `d${n}`)));
    return radio;
  });

  function changed() {
    for (const radio of radios) radio.checked = Number(radio.value) === valueOf(sides);
    onChange();
  }

  /**
   * @param {HTMLInputElement} input
   * @param {number} value
   */
  function set(input, value) {
    input.valueAsNumber = value;
    input.valueAsNumber = valueOf(input);
    changed();
  }

  for (const input of [count, sides, bonus]) {
    input.addEventListener('input', changed);
    input.addEventListener('change', () => { input.valueAsNumber = valueOf(input); });
    input.previousElementSibling?.addEventListener('click', () => set(input, valueOf(input) - 1));
    input.nextElementSibling?.addEventListener('click', () => set(input, valueOf(input) + 1));
  }
}
