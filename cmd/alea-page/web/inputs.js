// The program's inputs, and the values that the user has given them.

/** @import { Control } from './controls.js' */
/** @import { Input } from './protocol.js' */
import { controlFor } from './controls.js';
import { byId } from './dom.js';

export const inputsBox = byId('inputs', HTMLElement);
const list = byId('controls', HTMLElement);
const resetButton = byId('reset-inputs', HTMLButtonElement);

/** @type {Input[]} */
let inputs = [];
/** @type {Map<string, string>} */
let values = new Map();
/** @type {Map<string, Control>} By all that shapes them, so that one stays under the hand while it is dragged. */
let controls = new Map();
/** @type {Map<string, string>} These outlast a mistake that hides an input while it is retyped. */
const defaults = new Map();
let isEdited = false;

export function hasInputs() {
  return inputs.length > 0;
}

export function givenValues() {
  return Object.fromEntries(values);
}

/**
 * Starts on another program.
 * @param {Record<string, string>} given
 */
export function resetInputs(given) {
  values = new Map(Object.entries(given));
  defaults.clear();
  draw([]);
}

/** @param {Input[]} asked */
function draw(asked) {
  inputs = asked;
  controls = new Map(inputs.map((input) => {
    const key = JSON.stringify({ ...input, Value: '' });
    const control = controls.get(key) ?? controlFor(input, (value) => change(() => values.set(input.Name, value)));
    control.show(values.get(input.Name) ?? input.Value);
    return [key, control];
  }));
  const elements = [...controls.values()].map(({ element }) => element);
  for (const child of [...list.children]) if (!elements.some((element) => element === child)) child.remove();
  for (const [i, element] of elements.entries()) if (list.children[i] !== element) list.insertBefore(element, list.children[i]);
  inputsBox.hidden = !hasInputs();
  resetButton.classList.toggle('idle', values.size === 0);
}

/**
 * Shows what a run has asked for. A value may have given way to another, unless the user has changed it since.
 * @param {Input[]} asked
 * @param {Record<string, string>} sent
 */
export function showInputs(asked, sent) {
  for (const { Name, Value, Default, Choices } of asked) {
    const earlier = defaults.get(Name) ?? Default;
    defaults.set(Name, Default);
    if (values.has(Name) && values.get(Name) === sent[Name]) values.set(Name, Value);
    // A default or a range that is typed in the program is meant to be seen.
    const isOutdated = earlier !== Default || Choices?.includes(Value) === false;
    if (isOutdated && isEdited && values.has(Name)) queueMicrotask(() => change(() => values.delete(Name)));
  }
  isEdited = false;
  draw(asked);
}

export function programEdited() {
  isEdited = true;
}

/** @param {() => void} action */
function change(action) {
  action();
  resetButton.classList.toggle('idle', values.size === 0);
  inputsBox.dispatchEvent(new Event('adjusted'));
}

resetButton.addEventListener('click', () => change(() => values.clear()));
