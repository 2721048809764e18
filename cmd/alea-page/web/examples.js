// Examples, recipes for games and the user's earlier drafts. Each is a link to this page, so Back undoes it.

/** @import { Example } from './data.js' */
import { DATA } from './data.js';
import { byId, make } from './dom.js';
import { earlierDrafts, forgetEarlierDrafts, ownDraft, storedDraft } from './drafts.js';
import { preview } from './highlight.js';
import { plainFragment } from './link.js';

const STARTERS = [
  ['Advantage', 'd20 + 5 advantage >= 15'],
  ['2d6 or d12?', '2d6 as "greatsword" vs d12 as "greataxe"'],
  ['Exploding', '3d6!'],
  ['Successes', '8d10 cs>=8'],
  ['AnyDice', '\\ Programs written for AnyDice run as they are. \\\n' +
    'output [highest 3 of 4d6] named "best three of four"\noutput 3d6 named "just three"'],
];

/**
 * @param {string} className
 * @param {string} program
 * @param {(Node | string)[]} children
 */
function opener(className, program, ...children) {
  const link = make('a', className, ...children);
  link.href = `#${plainFragment(program)}`;
  return link;
}

/**
 * A recipe opens as a calculator.
 * @param {string} className
 * @param {Example} example
 * @param {(Node | string)[]} children
 */
function exampleOpener(className, { Name, Title, Program }, ...children) {
  const link = opener(className, Program, ...children);
  if (Name) link.href = `#view=calculator&${plainFragment(`## ${Title}\n${Program}`)}`;
  return link;
}

/** @param {Example} example */
function card(example) {
  return make('li', '', exampleOpener('card-link', example, make('b', '', example.Title), preview(example.Program, 2)));
}

/** @param {() => void} [undo] */
function listDrafts(undo) {
  const earlier = earlierDrafts();
  const drafts = [...new Set([storedDraft() ?? '', ownDraft() ?? '', ...earlier])].filter((draft) => draft.trim());
  byId('drafts', HTMLElement).hidden = drafts.length === 0 && !undo;
  byId('draft-list', HTMLElement).replaceChildren(...drafts.map((draft) => make('li', '', opener('card-link', draft, preview(draft)))));
  const forget = byId('forget', HTMLButtonElement);
  forget.hidden = earlier.length === 0 && !undo;
  forget.textContent = undo ? 'Undo: bring them back' : 'Forget the earlier ones';
  forget.onclick = () => {
    if (!undo) return listDrafts(forgetEarlierDrafts());
    undo();
    listDrafts();
  };
}

export function startExamples() {
  const examples = DATA.Examples;
  const recipes = examples.filter((example) => example.Name);
  byId('starters', HTMLElement).append(
    ...STARTERS.map(([title, program]) => opener('chip', program, title)),
    ...recipes.map((recipe) => exampleOpener('chip', recipe, recipe.Title.split(/[:,] /)[0])));
  byId('question-list', HTMLElement).append(...examples.filter((example) => !example.Name).map(card));
  byId('recipe-list', HTMLElement).append(...recipes.map(card));
  byId('open-examples', HTMLElement).addEventListener('click', () => {
    listDrafts();
    byId('examples-dialog', HTMLDialogElement).showModal();
  });
}
