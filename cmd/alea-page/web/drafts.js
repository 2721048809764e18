// What the user has typed, kept in the browser. The keys and their forms are stored data.

const DRAFT = 'alea.draft'; // the text itself
const EARLIER = 'alea.earlier'; // a JSON array of texts, newest first
const OWN = 'alea.own'; // the latest draft that is not just an example or a link with a change

/** @type {Map<string, string>} Where storage is full or turned off, drafts still last as long as the tab. */
const unstored = new Map();

/** @param {string} key */
function stored(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * After one failure nothing more is written, since that could replace a draft whose copy was not stored.
 * @param {string} key
 * @param {string} text
 */
function store(key, text) {
  try {
    if (unstored.size === 0) return localStorage.setItem(key, text);
  } catch {
    // It is kept below.
  }
  unstored.set(key, text);
}

export function storedDraft() {
  return stored(DRAFT);
}

export function ownDraft() {
  return stored(OWN) ?? storedDraft();
}

/** @returns {string[]} */
export function earlierDrafts() {
  try {
    const drafts = JSON.parse(stored(EARLIER) ?? '[]');
    return Array.isArray(drafts) ? drafts.filter((draft) => typeof draft === 'string') : [];
  } catch {
    return [];
  }
}

/**
 * Stores the draft, and says whether it will outlast the tab. A stored draft that this one did
 * not grow from, because the editor has shown a link or another tab has written, joins the earlier ones.
 * @param {string} text
 * @param {string | null} origin The stored draft that the editor held last, if any.
 * @param {boolean} isOwn
 */
export function storeDraft(text, origin, isOwn) {
  const own = isOwn && text.trim() ? text : ownDraft();
  const replaced = storedDraft();
  if (replaced?.trim() && replaced !== origin && replaced !== text) {
    const earlier = [replaced, ...earlierDrafts().filter((draft) => draft !== replaced)];
    store(EARLIER, JSON.stringify(earlier));
  }
  store(DRAFT, text);
  store(OWN, own ?? '');
  return unstored.size === 0;
}

/** Returns a function that brings them back. */
export function forgetEarlierDrafts() {
  const [earlier, own] = [earlierDrafts(), ownDraft()];
  unstored.delete(EARLIER);
  store(EARLIER, '[]');
  store(OWN, storedDraft() ?? '');
  return () => {
    store(EARLIER, JSON.stringify([...new Set([...earlierDrafts(), ...earlier])]));
    store(OWN, own ?? '');
  };
}
