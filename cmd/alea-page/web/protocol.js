// The messages between the page and its worker. internal/engine/protocol.go is their other half.

/** @typedef {'exactly' | 'at-least' | 'at-most'} Curve */

/**
 * @typedef {object} Request
 * @property {'run' | 'adjust' | 'introduce' | 'redraw' | 'export' | 'roll' | 'chances' | 'complete' | 'inspect' | 'help'} op
 * @property {string} [text]
 * @property {string} [after]
 * @property {Curve} [curve]
 * @property {Record<string, string>} [values] Of inputs.
 * @property {string} [format]
 * @property {number} [columns]
 * @property {number} [seconds]
 */

/**
 * @typedef {object} Reply
 * @property {boolean} [done]
 * @property {Problem} [problem]
 * @property {string} [html]
 * @property {string} [text]
 * @property {string} [advice] On a statement that is slow, and goes on.
 * @property {Curve} [curve]
 * @property {string[]} [words]
 * @property {Roll[]} [rolls]
 * @property {Input[]} [inputs]
 * @property {string} [rolling] The expression that the roller has chosen.
 * @property {Uint8Array<ArrayBuffer>} file
 * @property {number} memory The bytes that the worker has taken.
 */

/**
 * @typedef {object} Problem
 * @property {string} message
 * @property {string} [hint]
 * @property {string} [trace]
 * @property {Place} [place]
 * @property {boolean} [late] The request used up its seconds.
 * @property {boolean} [lost] The worker was ended, and has forgotten the last run.
 */

/**
 * @typedef {object} Input As in package dice.
 * @property {string} Name
 * @property {string} Label
 * @property {'slider' | 'menu' | 'tickbox' | 'field'} Control
 * @property {string} Value
 * @property {string} Default
 * @property {string[] | null} Choices
 */

/** @typedef {{line: number, column: number, length: number}} Place In characters, from 1. */

/**
 * @typedef {object} Roll
 * @property {string} label
 * @property {Outcome} value
 * @property {{source: string, dice: Die[]}[]} terms
 * @property {number} unseen
 * @property {string} chance
 */

/** @typedef {{face: Outcome, kept: boolean, success?: boolean}} Die */

/** @typedef {number | boolean | string | Outcome[] | Fields | {fraction: string | null, decimal: number | null}} Outcome */
/** @typedef {{fields: {[name: string]: Outcome}}} Fields */

/** @type {readonly Curve[]} */
export const CURVES = ['exactly', 'at-least', 'at-most'];
