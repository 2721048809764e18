// Share: a link to what is on screen.

import { isCalculator } from './calculator.js';
import { copy } from './clipboard.js';
import { byId } from './dom.js';
import { editor } from './editor.js';
import { givenValues, hasInputs } from './inputs.js';
import { toFragment } from './link.js';
import { chosenCurve } from './odds.js';
import { pickedDice } from './roller.js';
import { OWN_TABLES, tables } from './tables.js';
import { shownView } from './views.js';

/** @param {'calculator' | 'roller'} [view] */
function share(view) {
  const dice = view === 'roller' ? pickedDice() : undefined;
  const program = dice ?? editor.value;
  const fragment = toFragment({ program, curve: chosenCurve(), view, values: dice || !hasInputs() ? {} : givenValues() });
  const remarks = ['Link copied.'];
  if (location.protocol === 'file:') remarks.push('It leads to this file, so others need the page on a web host.');
  if ([...tables.keys()].some((name) => program.includes(name) && !OWN_TABLES.has(name))) remarks.push('It does not hold your tables.');
  copy(fragment.then((text) => location.href.split('#', 1)[0] + text), remarks.join(' '));
}

export function startSharing() {
  const dialog = byId('share-dialog', HTMLDialogElement);
  byId('share', HTMLElement).addEventListener('click', () => {
    if (shownView() === 'roller') share('roller');
    else if (isCalculator()) share('calculator');
    else if (hasInputs()) dialog.showModal();
    else share();
  });
  byId('share-calculator', HTMLElement).addEventListener('click', () => share('calculator'));
  byId('share-program', HTMLElement).addEventListener('click', () => share());
}
