// Runs the program and shows its results.

/** @import { Answer } from './engine.js' */
/** @import { Curve, Problem, Reply, Request } from './protocol.js' */
import { unfold } from './calculator.js';
import { afterPause, byId, columnsOf } from './dom.js';
import { editor, mark, select } from './editor.js';
import { Engine, STOPPED } from './engine.js';
import { givenValues, inputsBox, programEdited, showInputs } from './inputs.js';
import { announce } from './notices.js';
import { fit, outputElement, showProblem } from './outputs.js';
import { CURVES } from './protocol.js';
import { Work } from './work.js';

const QUICK_SECONDS = 2;
// Half a line is nearly always a mistake, so an error waits until the typing has really stopped.
const ERROR_DELAY_MS = 500;
// Work that ends this soon is shown although a control has moved on, so that dragging redraws.
const DRAG_MS = 250;

const results = byId('results', HTMLElement);
const problemBox = byId('problem', HTMLElement);
const status = byId('status', HTMLElement);
const runButton = byId('run', HTMLButtonElement);
const exportButtons = byId('exports', HTMLFieldSetElement);
const curveButtons = [...byId('curves', HTMLElement).querySelectorAll('input')];

export const runner = new Engine();
export const work = new Work(byId('progress', HTMLElement), runButton);

/** @type {Curve} The user's choice, which a program's own setting overrides until the next one. */
let curve = 'exactly';
/** Whether the worker holds the results of the editor's program. */
let held = false;
let errorTimer = 0;
/** Whether the user has switched the curve while the program ran. */
let isSwitched = false;
let isRunning = false;

const runAfterTyping = afterPause(150, () => run({ quick: true, typing: true }));

export function chosenCurve() {
  return curve;
}

/** @param {Curve} next */
export function chooseCurve(next) {
  curve = next;
  showCurve(next);
}

/** @param {Curve} shown */
function showCurve(shown) {
  for (const input of curveButtons) input.checked = input.value === shown;
}

/** @param {boolean} value */
function setHeld(value) {
  held = value;
  exportButtons.disabled = !value;
}

/** What has been said of the slow statement that is running, or was stopped. */
let advice = '';

/** @param {string} text */
function say(text) {
  status.textContent = text;
  status.hidden = !text;
}

/** @param {Problem} [problem] */
function report(problem) {
  showProblem(problemBox, problem, (place) => {
    unfold();
    select(place);
  });
  mark(problem?.place);
  if (problem) announce(`Error: ${problem.message}. ${problem.hint ?? ''}`);
}

/**
 * Replaces the results with what a request sends: all at once if it is quick, and else as they come.
 * @param {Request} request
 */
async function draw(request) {
  /** @type {HTMLElement[]} */
  const fresh = [];
  let streaming = false;
  const flush = () => {
    if (fresh.length === 0) return;
    if (!streaming) results.replaceChildren();
    results.append(...fresh.splice(0));
    results.classList.remove('stale');
    fit(results);
    streaming = true;
  };
  let slow = false;
  advice = '';
  const flushSoon = afterPause(50, flush);
  /** @param {Reply} reply */
  const watch = (reply) => {
    if (reply.inputs) return showInputs(reply.inputs, request.values ?? {});
    if (reply.advice) {
      advice = reply.advice;
      say(advice);
      return;
    }
    if (advice) say(advice = '');
    fresh.push(outputElement(reply));
    if (reply.curve && !isSwitched) showCurve(reply.curve);
    if (slow) flushSoon();
  };

  setHeld(false);
  isRunning = request.op !== 'redraw';
  results.setAttribute('aria-busy', 'true');
  const answer = await work.do((signal) => runner.ask({ ...request, columns: columnsOf(results) }, signal, watch), () => {
    slow = true;
    results.classList.add('stale');
    report();
    say(advice);
    flush();
  });
  flushSoon.cancel();
  if (!answer) return undefined;
  isRunning = false;

  flush();
  const { replies, problem } = answer;
  if (replies.length === 0 && !problem) results.replaceChildren();
  results.querySelector('.loading')?.remove();
  results.classList.toggle('stale', replies.length === 0);
  results.setAttribute('aria-busy', 'false');
  setHeld(replies.length > 0 && !problem?.lost);
  return answer;
}

/**
 * @param {Answer} answer
 * @param {{quick?: boolean, typing?: boolean}} how
 */
function conclude({ replies, problem }, { quick, typing }) {
  let note = '';
  if (problem === STOPPED) note = `Stopped. Press Run to start again.\n${advice}`.trim();
  else if (problem?.late && quick) note = 'This one takes a while. Press Run when you are ready.';
  say(note);
  if (problem && !note) {
    errorTimer = setTimeout(() => report(problem), typing ? ERROR_DELAY_MS : 0);
    return;
  }
  report();
  const first = results.firstElementChild;
  const summary = first instanceof HTMLElement ? first.innerText.slice(0, 400).split('\n', 3).join('. ') : '';
  announce(note || (replies.length > 0 ? `Results: ${summary}` : 'Nothing to show yet.'));
}

/**
 * Runs the editor's program, and says whether it succeeded.
 * A quick run gives up after a moment, and leaves the rest to the Run button.
 * @param {{quick?: boolean, typing?: boolean, adjusted?: boolean}} how
 */
export async function run(how = {}) {
  runAfterTyping.cancel();
  clearTimeout(errorTimer);
  showCurve(curve);
  isSwitched = false;
  const seconds = how.quick ? QUICK_SECONDS : undefined;
  const answer = await draw({ op: how.adjusted ? 'adjust' : 'run', text: editor.value, values: givenValues(), curve, seconds });
  if (answer && isSwitched && held) await switchCurve(curve);
  if (answer) conclude(answer, how);
  return answer !== undefined && !answer.problem;
}

/** @param {Curve} next */
async function switchCurve(next) {
  chooseCurve(next);
  isSwitched = work.busy && isRunning;
  if (isSwitched) return;
  if (!held) return run({ quick: true });
  const answer = await draw({ op: 'redraw', curve });
  if (answer?.problem) conclude(answer, {});
}

/** @type {{again: boolean} | undefined} The run for a control, while it is young. */
let adjusting;

async function adjust() {
  if (adjusting) {
    adjusting.again = true;
    return;
  }
  const own = adjusting = { again: false };
  await Promise.race([run({ adjusted: true }), new Promise((resolve) => setTimeout(resolve, DRAG_MS))]);
  adjusting = undefined;
  if (own.again) adjust();
}

/** Notes that the worker has forgotten the results that are shown. */
export function resultsLost() {
  setHeld(false);
  say('Press Run to work the results out again.');
}

inputsBox.addEventListener('adjusted', adjust);
editor.addEventListener('input', () => {
  programEdited();
  clearTimeout(errorTimer);
  work.drop();
  setHeld(false);
  runAfterTyping();
});
editor.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
  event.preventDefault();
  run();
});
runButton.addEventListener('click', async () => {
  const succeeded = await run();
  // On a phone a long program pushes its results out of sight.
  if (succeeded && results.getBoundingClientRect().top > innerHeight * 0.75) results.parentElement?.scrollIntoView();
});
for (const [i, input] of curveButtons.entries()) input.addEventListener('change', () => switchCurve(CURVES[i]));
