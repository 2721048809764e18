// The tables that programs may read. The browser keeps them; the database and its form are stored data.

import { fromBase64Url } from './bytes.js';
import { DATA } from './data.js';
import { provideFiles } from './engine.js';

const STORE = 'tables'; // bytes by name

/** @type {Map<string, Uint8Array>} */
export const tables = new Map();
/** Those of a one-file calculator. */
export const OWN_TABLES = new Map(Object.entries(DATA.Calculator?.Tables ?? {}).map(([name, text]) => [name, fromBase64Url(text)]));

/**
 * Does some work on the store, and says whether the browser allowed it.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => void} work
 * @returns {Promise<boolean>}
 */
function inStore(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open('alea', 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
      work(transaction.objectStore(STORE));
      opening.result.close();
    };
  }).then(() => true, () => false);
}

export async function loadTables() {
  await inStore('readonly', (store) => {
    const [names, contents] = [store.getAllKeys(), store.getAll()];
    contents.onsuccess = () => names.result.forEach((name, i) => tables.set(String(name), contents.result[i]));
  });
  for (const [name, bytes] of OWN_TABLES) tables.set(name, bytes);
  provideFiles(tables);
}

/**
 * Adds a table or removes it, and says whether that will outlast the tab.
 * @param {string} name
 * @param {Uint8Array} [bytes]
 */
export async function setTable(name, bytes) {
  if (bytes) tables.set(name, bytes);
  else tables.delete(name);
  provideFiles(tables);
  if (OWN_TABLES.has(name)) return false; // it hides any stored one, and is back after a reload
  return inStore('readwrite', (store) => (bytes ? store.put(bytes, name) : store.delete(name)));
}
