// The two tabs, and the dialogs that open over them.

import { byId } from './dom.js';

/** @typedef {'odds' | 'roller'} View */

/** @type {View[]} */
const VIEWS = ['odds', 'roller'];

/**
 * Shows a view, whose panel is then sent the event "shown".
 * @param {View} shown
 */
export function showView(shown) {
  if (!byId(shown, HTMLElement).hidden) return;
  for (const view of VIEWS) {
    const tab = byId(`${view}-tab`, HTMLElement);
    tab.setAttribute('aria-selected', String(view === shown));
    tab.tabIndex = view === shown ? 0 : -1;
    byId(view, HTMLElement).hidden = view !== shown;
  }
  scrollTo(0, 0);
  byId(shown, HTMLElement).dispatchEvent(new Event('shown'));
}

export function shownView() {
  return VIEWS.find((view) => !byId(view, HTMLElement).hidden);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

export function startViews() {
  for (const [i, view] of VIEWS.entries()) {
    const tab = byId(`${view}-tab`, HTMLElement);
    tab.addEventListener('click', () => showView(view));
    tab.addEventListener('keydown', ({ key }) => {
      if (key !== 'ArrowLeft' && key !== 'ArrowRight') return;
      showView(VIEWS[1 - i]);
      byId(`${VIEWS[1 - i]}-tab`, HTMLElement).focus();
    });
  }
  for (const dialog of document.querySelectorAll('dialog')) {
    dialog.addEventListener('click', ({ target }) => {
      // A dialog is itself the target only of a click on its backdrop.
      if (target === dialog || (target instanceof Element && target.closest('.close, a'))) dialog.close();
      if (target instanceof Element && target.closest('a')) showView('odds');
    });
  }
}
