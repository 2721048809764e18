// The calculator view: a title, the controls and the results, with the program folded away.

import { byId } from './dom.js';
import { inputsBox } from './inputs.js';

const PAGE_TITLE = document.title;
const view = byId('odds', HTMLElement);
const title = byId('calculator-title', HTMLElement);
const foldButton = byId('fold', HTMLButtonElement);

export function isCalculator() {
  return view.classList.contains('calculator');
}

/** @param {boolean} folded */
function fold(folded) {
  view.classList.toggle('folded', folded);
  foldButton.setAttribute('aria-expanded', String(!folded));
  foldButton.textContent = folded ? 'Show the program' : 'Hide the program';
}

export function unfold() {
  fold(false);
}

/**
 * @param {string | undefined} program Whose first heading is the title. Without one, the usual view is shown.
 * @param {string} otherwise
 */
export function showCalculator(program, otherwise = 'Calculator') {
  const shown = program !== undefined;
  view.classList.toggle('calculator', shown);
  fold(shown);
  title.textContent = /^\s*## +(.+)/m.exec(program ?? '')?.[1].slice(0, 200) ?? otherwise;
  document.title = shown ? title.textContent : PAGE_TITLE;
  const problem = byId('problem', HTMLElement); // it stays in sight of the control that caused it
  if (shown) {
    title.after(inputsBox, problem);
  } else {
    byId('results', HTMLElement).before(inputsBox);
    byId('status', HTMLElement).after(problem);
  }
}

foldButton.addEventListener('click', () => fold(!view.classList.contains('folded')));
