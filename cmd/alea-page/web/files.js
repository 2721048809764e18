// Files that the user drops on the page or picks: tables for read, or a program to open.

import { decodeText } from './bytes.js';
import { button, byId, icon, make } from './dom.js';
import { editor, type } from './editor.js';
import { helpEngine } from './help.js';
import { plainFragment } from './link.js';
import { toast } from './notices.js';
import { run } from './odds.js';
import { setTable, tables } from './tables.js';
import { showView } from './views.js';

const MOST_TABLE_BYTES = 32 << 20; // as read allows
const MOST_PROGRAM_BYTES = 256 << 10;

export function listTables() {
  byId('files', HTMLElement).replaceChildren(...[...tables.keys()].map((name) => {
    const remove = button('remove', () => {
      setTable(name);
      listTables();
      run({ quick: true });
      byId('add-file', HTMLElement).focus();
    }, icon('close'));
    remove.setAttribute('aria-label', `Remove ${name}`);
    const use = button('', () => type(`read("${name}")`), icon('table'), make('span', '', name));
    use.title = `Write read("${name}")`;
    return make('li', '', use, remove);
  }));
}

/** @param {File} file */
async function add(file) {
  const isProgram = /\.(any)?dice$/i.test(file.name);
  if (file.size > (isProgram ? MOST_PROGRAM_BYTES : MOST_TABLE_BYTES)) {
    toast(`${file.name} is too large: the page takes ${isProgram ? 'programs of 256 KiB' : 'tables of 32 MiB'} at most.`);
    return;
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  showView('odds');
  if (isProgram) {
    const program = decodeText(bytes);
    if (program === undefined) toast(`${file.name} is not text in UTF-8. Save it as that.`);
    else location.hash = plainFragment(program);
    return;
  }
  const name = file.name.replace(/["\\{}]/g, '_'); // these could not stand in the program's text
  const isKept = await setTable(name, bytes);
  listTables();
  toast(`Added ${name}. ${isKept ? 'It stays on this device.' : 'This browser will not keep it after a reload.'}`);
  if (editor.value.includes(name)) {
    run({ quick: true });
    return;
  }
  // The example is a program of its own, so that it can spoil no other, and Back undoes it.
  const { replies } = await helpEngine.ask({ op: 'introduce', text: name, seconds: 5 });
  location.hash = plainFragment(replies.at(0)?.text ?? `read("${name}")`);
}

/** @param {Iterable<File>} files */
async function addAll(files) {
  for (const file of [...files]) await add(file).catch(() => toast(`${file.name} could not be read. Is it a folder?`));
}

export function startFiles() {
  const picker = byId('file-picker', HTMLInputElement);
  byId('add-file', HTMLElement).addEventListener('click', () => picker.click());
  picker.addEventListener('change', async () => {
    await addAll(picker.files ?? []);
    picker.value = ''; // so that the same file can be picked again once it is changed
  });

  const veil = byId('drop-veil', HTMLElement);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.addEventListener('dragleave', () => { veil.hidden = true; });
  addEventListener('drop', (event) => {
    veil.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    addAll(event.dataTransfer.files);
  });
}
