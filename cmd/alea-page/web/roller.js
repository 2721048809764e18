// Rolling for real: the picked dice, or the program's last statement that has dice.

/** @import { Roll } from './protocol.js' */
import { afterPause, byId, columnsOf } from './dom.js';
import { editor } from './editor.js';
import { Engine, STOPPED } from './engine.js';
import { drawRoll, historyEntry, rollInWords, spell } from './faces.js';
import { preview } from './highlight.js';
import { givenValues, inputsBox } from './inputs.js';
import { announce } from './notices.js';
import { fit, outputElement, showProblem } from './outputs.js';
import { pick, picked, startPicker } from './picker.js';
import { showView } from './views.js';
import { Work } from './work.js';

const ROLLS_KEPT = 12;
const CHANCES_SECONDS = 5;

const useProgram = byId('use-program', HTMLInputElement);
const rollButton = byId('roll', HTMLButtonElement);
const tray = byId('tray', HTMLElement);
const history = byId('history', HTMLElement);
const chances = byId('chances', HTMLElement);
const problemBox = byId('roll-problem', HTMLElement);

// The odds of a large roll take far longer than the roll, which must not wait for them.
const thrower = new Engine();
const counter = new Engine();
const work = new Work(byId('roll-progress', HTMLElement), rollButton);
let counting = new AbortController();

/** @type {{program: string, roll: Roll} | undefined} */
let latest;

function program() {
  return useProgram.checked ? editor.value : picked();
}

/** Gives nothing if the program is rolled instead. */
export function pickedDice() {
  return useProgram.checked ? undefined : picked();
}

/**
 * Chooses some dice, or else the program, and says which.
 * @param {string} [dice]
 */
export function pickDice(dice = '') {
  const isPicked = pick(dice);
  (isPicked ? byId('use-picker', HTMLInputElement) : useProgram).checked = true;
  choiceChanged();
  return isPicked;
}

/** Marks the row of the total that has just come up. */
function markTotal() {
  const total = latest?.program === program() ? spell(latest.roll.value) : undefined;
  for (const row of chances.querySelectorAll('tbody tr')) row.classList.toggle('rolled', row.firstElementChild?.textContent === total);
}

async function showChances() {
  counting.abort();
  counting = new AbortController();
  chances.classList.add('stale');
  const { replies, problem } = await counter.ask(
    { op: 'chances', text: program(), values: givenValues(), columns: columnsOf(chances), seconds: CHANCES_SECONDS }, counting.signal,
    ({ rolling }) => rolling && byId('own-preview', HTMLElement).replaceChildren(preview(rolling)));
  if (problem === STOPPED) return;
  chances.classList.remove('stale');
  chances.replaceChildren(...replies.map(outputElement));
  if (problem) chances.append(problem.late ? 'These chances take a while to work out. The Odds tab has more time.' : `None: ${problem.message}.`);
  fit(chances);
  markTotal();
}

const showChancesSoon = afterPause(120, showChances);

function choiceChanged() {
  byId('picker', HTMLElement).hidden = useProgram.checked;
  byId('own-program', HTMLElement).hidden = !useProgram.checked;
  byId('own-preview', HTMLElement).replaceChildren();
  tray.dispatchEvent(new Event('picked'));
  byId('roll-what', HTMLElement).textContent = useProgram.checked ? '' : picked();
  work.drop();
  showProblem(problemBox, undefined);
  showChancesSoon();
  thrower.warmUp();
}

/** @param {Roll[]} rolls */
function remember(rolls) {
  history.prepend(...rolls.map(historyEntry).reverse());
  while (history.childElementCount > ROLLS_KEPT) history.lastElementChild?.remove();
  byId('recent', HTMLElement).hidden = history.childElementCount === 0;
}

async function roll() {
  const text = program();
  const answer = await work.do((signal) => thrower.ask({ op: 'roll', text, values: givenValues() }, signal));
  if (!answer || answer.problem === STOPPED) return;
  showProblem(problemBox, answer.problem);
  const rolls = answer.replies.flatMap((reply) => reply.rolls ?? []);
  announce(answer.problem?.message ?? rolls.slice(0, ROLLS_KEPT).map(rollInWords).join(' '));
  latest = rolls.length === 1 ? { program: text, roll: rolls[0] } : undefined;
  tray.replaceChildren(...rolls.map(drawRoll));
  remember(rolls);
  markTotal();
  // On a small screen the dice would land out of sight.
  tray.scrollIntoView({ block: 'nearest' });
}

function clear() {
  latest = undefined;
  history.replaceChildren();
  tray.replaceChildren();
  remember([]);
  markTotal();
  rollButton.focus({ preventScroll: true });
  announce('The rolls are cleared.');
}

export function startRoller() {
  startPicker(choiceChanged);
  byId('roller', HTMLElement).addEventListener('shown', choiceChanged);
  byId('roll-source', HTMLElement).addEventListener('change', choiceChanged);
  rollButton.addEventListener('click', roll);
  inputsBox.addEventListener('adjusted', () => { // the roll was for other values
    latest = undefined;
    tray.replaceChildren();
  });
  byId('clear-rolls', HTMLElement).addEventListener('click', clear);
  for (const starter of document.querySelectorAll('.roll-program')) {
    starter.addEventListener('click', () => {
      useProgram.checked = true;
      showView('roller');
      rollButton.focus();
      roll();
    });
  }
}
