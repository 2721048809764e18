// What assemble.go has put in the page.

import { byId } from './dom.js';

/** @typedef {{Name: string, Title: string, Program: string}} Example As in package dice; a recipe has a name. */
/** @typedef {{Name: string, Program: string, Tables: Record<string, string>}} Calculator Its files are in base64. */

/** @type {{Examples: Example[], Alea: string, AnyDice: string, Calculator: Calculator | null}} */
export const DATA = JSON.parse(byId('page-data', HTMLScriptElement).text);
