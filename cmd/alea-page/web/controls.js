// The control for one input.

/** @import { Input } from './protocol.js' */
import { afterPause, button, make } from './dom.js';

/** @typedef {{element: HTMLElement, show: (value: string) => void}} Control */
/** @typedef {(input: Input, give: (value: string) => void) => Control} Maker */

/**
 * @param {Input} input
 * @param {HTMLElement} field
 * @param {HTMLElement[]} parts
 */
function labelled({ Name, Label, Control }, field, ...parts) {
  field.id = `input-${Name}`;
  const label = make('label', '', Label);
  label.htmlFor = field.id;
  return make('div', `control ${Control}`, label, ...parts);
}

/** @type {Maker} */
function slider(input, give) {
  const choices = input.Choices ?? [];
  const range = Object.assign(make('input', ''), { type: 'range', min: '0', max: String(choices.length - 1) });
  const readout = make('b', '');
  readout.setAttribute('aria-hidden', 'true');
  const show = (/** @type {string} */ value) => {
    range.valueAsNumber = Math.max(choices.indexOf(value), 0);
    range.setAttribute('aria-valuetext', readout.textContent = value);
  };
  const moveBy = (/** @type {number} */ step) => {
    range.valueAsNumber += step;
    show(choices[range.valueAsNumber]);
    give(choices[range.valueAsNumber]);
  };
  range.addEventListener('input', () => moveBy(0));
  // A thumb cannot place a slider exactly. A keyboard has the arrows.
  const [less, more] = [-1, 1].map((step) => {
    const element = button('quiet', () => moveBy(step), step < 0 ? '−' : '+');
    element.tabIndex = -1;
    element.setAttribute('aria-label', `${step < 0 ? 'Lower' : 'Raise'} ${input.Label}`);
    return element;
  });
  return { element: labelled(input, range, readout, make('div', 'track', less, range, more)), show };
}

/** @type {Maker} */
function menu(input, give) {
  const select = make('select', '', ...(input.Choices ?? []).map((choice) => new Option(choice, choice)));
  select.addEventListener('change', () => give(select.value));
  const element = labelled(input, select, select);
  element.classList.toggle('long', input.Choices?.some((choice) => choice.length > 12) ?? false);
  return { element, show(value) { select.value = value; } };
}

/** @type {Maker} */
function tickbox(input, give) {
  const box = Object.assign(make('input', ''), { type: 'checkbox' });
  box.addEventListener('change', () => give(String(box.checked)));
  return { element: labelled(input, box, box), show(value) { box.checked = value === 'true'; } };
}

/** @type {Maker} */
function field(input, give) {
  const text = Object.assign(make('input', ''), { type: 'text', spellcheck: false, autocapitalize: 'off', autocomplete: 'off', placeholder: input.Default });
  let isWaiting = false;
  const giveNow = () => {
    if (isWaiting) give(text.value.trim() || input.Default);
    isWaiting = false;
  };
  const giveSoon = afterPause(400, giveNow);
  text.addEventListener('input', () => {
    isWaiting = true;
    giveSoon();
  });
  text.addEventListener('change', giveNow); // before another control or a roll can act on the old value
  return { element: labelled(input, text, text), show(value) { if (document.activeElement !== text) text.value = value; } };
}

/** @type {Maker} */
export function controlFor(input, give) {
  return { slider, menu, tickbox, field }[input.Control](input, give);
}
