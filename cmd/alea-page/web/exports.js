// Copying and downloading the results.

import { copy } from './clipboard.js';
import { byId, make } from './dom.js';
import { STOPPED } from './engine.js';
import { toast } from './notices.js';
import { resultsLost, runner, work } from './odds.js';

const FORMATS = [
  { format: 'text', name: 'alea.txt', type: 'text/plain;charset=utf-8' },
  { format: 'xlsx', name: 'alea.xlsx', type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' },
  { format: 'csv', name: 'alea.csv', type: 'text/csv;charset=utf-8' },
  { format: 'svg', name: 'alea.svg', type: 'image/svg+xml' },
  { format: 'png', name: 'alea.png', type: 'image/png' },
];

/** @param {string} format */
async function exported(format) {
  const answer = await work.do((signal) => runner.ask({ op: 'export', format }, signal));
  if (!answer) return undefined;
  const { replies, problem } = answer;
  if (problem?.lost) resultsLost();
  if (problem && problem !== STOPPED) toast(`Not saved: ${problem.message}.`);
  return problem ? undefined : replies[0].file;
}

/** @param {typeof FORMATS[number]} kind */
async function download({ format, name, type }) {
  const bytes = await exported(format);
  if (!bytes) return;
  const link = make('a', '');
  link.href = URL.createObjectURL(new Blob([bytes], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function startExports() {
  byId('copy', HTMLElement).addEventListener('click', () => {
    copy(exported('text').then((bytes) => bytes && new TextDecoder().decode(bytes)), 'Results copied.');
  });
  for (const kind of FORMATS) byId(`save-${kind.format}`, HTMLElement).addEventListener('click', () => download(kind));
}
