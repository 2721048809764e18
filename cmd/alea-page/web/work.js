// One piece of work at a time. If it lasts, its progress is shown with a button that stops it.

import { button, make } from './dom.js';
import { announce } from './notices.js';

const SHOW_AFTER_MS = 400;

export class Work {
  /** @type {AbortController | undefined} */
  #latest;
  #box;
  #starter;
  #clock = make('span', 'clock');

  /**
   * @param {HTMLElement} box Where to show progress.
   * @param {HTMLElement} starter What takes the focus when the Stop button goes.
   */
  constructor(box, starter) {
    this.#box = box;
    this.#starter = starter;
    box.append(make('span', 'spinner'), this.#clock, button('stop', () => this.stop(), 'Stop'));
    addEventListener('keydown', (event) => {
      if (event.key === 'Escape' && !event.defaultPrevented && !box.hidden && !document.querySelector('dialog[open]')) this.stop();
    });
  }

  get busy() {
    return this.#latest !== undefined;
  }

  stop() {
    this.#latest?.abort();
  }

  /** Stops the work, whose caller then gets nothing. */
  drop() {
    this.stop();
    this.#latest = undefined;
    this.#hide();
  }

  /**
   * Does a task in place of any earlier one. It gives nothing if a later one has taken over.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} task
   * @param {() => void} [onSlow]
   * @returns {Promise<T | undefined>}
   */
  async do(task, onSlow) {
    this.drop();
    const controller = new AbortController();
    this.#latest = controller;
    const start = performance.now();
    const ticker = setInterval(() => {
      if (this.#latest !== controller) return;
      const seconds = Math.floor((performance.now() - start) / 1000);
      this.#clock.textContent = seconds > 0 ? `Working… ${seconds} s` : 'Working…';
      if (!this.#box.hidden) return;
      this.#box.hidden = false;
      announce('Working. Escape stops.');
      onSlow?.();
    }, SHOW_AFTER_MS);

    const result = await task(controller.signal);
    clearInterval(ticker);
    if (this.#latest !== controller) return undefined;
    this.#latest = undefined;
    this.#hide();
    return result;
  }

  #hide() {
    if (this.#box.contains(document.activeElement)) this.#starter.focus();
    this.#box.hidden = true;
  }
}
